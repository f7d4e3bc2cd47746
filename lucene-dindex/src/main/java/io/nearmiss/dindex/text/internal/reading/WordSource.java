package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.dindex.text.internal.alike.SortedWords;
import java.io.IOException;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The words that typed ones are compared with. Not thread-safe. */
interface WordSource extends SortedWords {

  /** The number of documents that have any word. */
  long docCount();

  /** The number of documents that have a word. */
  long count(String word) throws IOException;

  /** The words within a tolerance, each once. */
  List<Neighbor> near(String typed, Tolerance tolerance) throws IOException;

  /**
   * The same with their distances, without holding them. A word may come again, or have no count.
   */
  void forEachNear(String typed, Tolerance tolerance, ObjIntConsumer<String> consumer)
      throws IOException;

  /** The word after the one that this method or {@link #ceiling} gave last. */
  @Nullable String next() throws IOException;
}
