package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Records;
import io.nearmiss.dindex.internal.format.StoredDocs;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A term that matches, whose text is decoded only if it is asked for. One instance stands for many
 * terms in turn, so a {@link MatchSink} must not keep it.
 *
 * @lucene.internal
 */
public final class TermMatch {
  public int distance;

  /** What is known of its documents, as {@link StoredDocs} packs it. */
  public int docs;

  // Its rank and address, as Records has them, if it comes from a block.
  int rank;
  long address;

  private final @Nullable SearchState search;
  private @Nullable String term;

  /** A term whose text is at hand. */
  public TermMatch(String term, int distance, int docs) {
    this.term = term;
    this.distance = distance;
    this.docs = docs;
    search = null;
  }

  /** Stands for the records of a block that is being searched. */
  TermMatch(SearchState search) {
    this.search = search;
  }

  void moveTo(long address, long header, int distance, boolean trustsStoredDocs) {
    this.address = address;
    this.distance = distance;
    rank = Records.rank(header);
    docs = trustsStoredDocs ? Records.docs(header) : StoredDocs.UNKNOWN;
    term = null;
  }

  public String term() throws IOException {
    if (term == null) {
      term = Objects.requireNonNull(search).text(address);
    }
    return term;
  }
}
