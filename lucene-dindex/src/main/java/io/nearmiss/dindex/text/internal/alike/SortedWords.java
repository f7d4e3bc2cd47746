package io.nearmiss.dindex.text.internal.alike;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The words among which {@link LookAlikes} are sought.
 *
 * @lucene.internal
 */
public interface SortedWords {
  /** The first word from a string on, in code point order. It may have no count. */
  @Nullable String ceiling(String least) throws IOException;

  /** False only if no word with accents or marks can be typed as these plain letters. */
  default boolean mayHaveDecorated(String plain) throws IOException {
    return true;
  }
}
