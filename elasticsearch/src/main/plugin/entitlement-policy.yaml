# The cache's temporary files.
ALL-UNNAMED:
  - files:
      - relative_path: nearmiss-cache
        relative_to: data
        mode: read_write
