# For the scripts that follow a manual page on a real server. They define `fail` and `work`.

# Writes each command of a page to $work/PREFIXnnn-BLOCK.sh, and what it prints beside it.
# In a shellsession block a command starts with "$ " and goes on in indented lines.
split_page() {
  awk -v steps="$work/$2" '
    /^```/ { inside = ($0 == "```shellsession"); blocks += inside; next }
    !inside { next }
    /^\$ / {
      step = sprintf("%s%03d-%d", steps, ++count, blocks)
      print substr($0, 3) > (step ".sh")
      printf "" > (step ".expected")
      next
    }
    { print > (step (/^ / ? ".sh" : ".expected")) }
  ' "$1"
}

# Runs one such command in this shell, and compares what it prints with the page.
run_step() {
  echo "$ $(head -1 "$1")"
  # shellcheck disable=SC1090
  source "$1" > "$work/output"
  diff -bu "${1%.sh}.expected" "$work/output" || fail "that is not what the manual shows"
}
