package io.nearmiss.sidecar;

import java.io.IOException;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;

/**
 * One kind of structure over a field's distinct terms. Implementations are immutable.
 *
 * <p>A segment's terms are cut into blocks of bounded size, and each block gets a structure of its
 * own. Sections that are registered with {@link java.util.ServiceLoader} are the ones that {@link
 * SidecarPostingsFormat} writes when it is created by name.
 *
 * @param <T> the opened structure of one block, which is shared between threads
 */
public interface Section<T> {
  /** The name under which the data is stored. Sections of one name read each other's data. */
  String name();

  /** The version of the layout that {@link #write} produces, from 1. */
  int version();

  /**
   * Whether {@link #open} reads this version of the layout. A stored section that it does not read
   * counts as absent: searches stay exact without it, and the next merge writes it anew.
   */
  default boolean reads(int version) {
    return version == version();
  }

  /**
   * Writes one block's structure. The output's file pointer need not start at zero.
   *
   * @param deadline to be checked now and then in long loops
   */
  void write(TermBlock terms, IndexOutput out, Deadline deadline) throws IOException;

  /**
   * Opens what {@link #write} wrote, keeping little on the heap.
   *
   * @param in exactly the block's bytes; every search must read through a clone of its own
   * @param version the layout's version, which this section {@link #reads}
   */
  T open(IndexInput in, int version) throws IOException;
}
