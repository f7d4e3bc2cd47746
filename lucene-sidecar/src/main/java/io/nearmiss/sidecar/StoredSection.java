package io.nearmiss.sidecar;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;

/** The bytes of one section of one field, in a file or in memory, opened on first use. */
final class StoredSection {
  private final int version;
  private final List<IndexInput> blocks;
  private volatile @Nullable List<?> opened;

  StoredSection(int version, List<IndexInput> blocks) {
    this.version = version;
    this.blocks = List.copyOf(blocks);
  }

  int version() {
    return version;
  }

  long bytes() {
    return blocks.stream().mapToLong(IndexInput::length).sum();
  }

  @SuppressWarnings("unchecked") // sections of one name open to one type
  <T> List<T> open(Section<T> section) throws IOException {
    List<?> known = opened;
    if (known == null) {
      if (version > section.version()) {
        throw new IndexFormatTooNewException(
            "side-car section " + section.name() + ", written by a newer nearmiss",
            version,
            1,
            section.version());
      }
      // Threads that race here open equal structures, and either one may stay.
      List<T> structures = new ArrayList<>();
      for (IndexInput block : blocks) {
        structures.add(section.open(block.clone(), version));
      }
      known = List.copyOf(structures);
      opened = known;
    }
    return (List<T>) known;
  }
}
