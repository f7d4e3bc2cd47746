package io.nearmiss.sidecar.internal.format;

import io.nearmiss.sidecar.Section;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one section of one field, in a file or in memory, opened on first use.
 *
 * @lucene.internal
 */
public final class StoredSection {
  private final int version;
  private final List<IndexInput> blocks;

  /** The side-car's file that holds the blocks, or null if the cache does. */
  private final @Nullable DataFile file;

  private volatile @Nullable List<?> opened;

  /** A section that the cache has built. */
  StoredSection(int version, List<IndexInput> blocks) {
    this(version, blocks, null);
  }

  StoredSection(int version, List<IndexInput> blocks, @Nullable DataFile file) {
    this.file = file;
    this.version = version;
    this.blocks = List.copyOf(blocks);
  }

  public int version() {
    return version;
  }

  public long bytes() {
    return blocks.stream().mapToLong(IndexInput::length).sum();
  }

  @SuppressWarnings("unchecked") // sections of one name open to one type
  public <T> List<T> open(Section<T> section) throws IOException {
    List<?> known = opened;
    if (known == null) {
      assert section.reads(version);
      // Threads that race here open equal structures, and either one may stay.
      List<T> structures = new ArrayList<>();
      for (IndexInput block : blocks) {
        try {
          structures.add(section.open(block.clone(), version));
        } catch (Throwable failure) {
          diagnose(failure);
          throw failure;
        }
      }
      known = List.copyOf(structures);
      opened = known;
    }
    return (List<T>) known;
  }

  /** Throws if a failure to read this section is due to a damaged file. */
  public void diagnose(Throwable failure) throws IOException {
    if (file != null) {
      file.diagnose(failure);
    }
  }
}
