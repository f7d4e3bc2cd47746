package io.nearmiss.sidecar.internal.values;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.lucene.index.BaseTermsEnum;
import org.apache.lucene.index.ImpactsEnum;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SlowImpactsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Walks {@link ValueTerms} from window to window. */
final class ValueTermsEnum extends BaseTermsEnum {
  private final ValueTerms terms;
  private final @Nullable Predicate<BytesRef> mayMatch;
  private final Deadline deadline;
  private final BytesRef term = new BytesRef();
  private @Nullable ValueTable window;
  private int index;

  /** Whether the window is another enum's, which may lack the terms around this one. */
  private boolean borrowed;

  ValueTermsEnum(ValueTerms terms, @Nullable Predicate<BytesRef> mayMatch, Deadline deadline) {
    this.deadline = deadline;
    this.terms = terms;
    this.mayMatch = mayMatch;
  }

  @Override
  public @Nullable BytesRef next() throws IOException {
    if (window == null) {
      return seekCeil(new BytesRef()) == SeekStatus.END ? null : term;
    }
    if (borrowed) {
      seekCeil(term);
    }
    return moveTo(window, index + 1) ? term : null;
  }

  @Override
  public boolean seekExact(BytesRef text) throws IOException {
    ValueTable matches = terms.lastMatches();
    if (matches != null) {
      int at = matches.ceiling(text);
      if (at < matches.size() && matches.value(at, new BytesRef()).bytesEquals(text)) {
        borrowed = true;
        return moveTo(matches, at);
      }
    }
    return seekCeil(text) == SeekStatus.FOUND;
  }

  @Override
  public SeekStatus seekCeil(BytesRef text) throws IOException {
    // The caller may hand back the very term that this enum is about to change.
    BytesRef target = text.clone();
    ValueTable table = window;
    if (table == null || borrowed || !table.range().contains(target)) {
      table = terms.window(target, mayMatch, deadline);
      borrowed = false;
    }
    if (!moveTo(table, table.ceiling(target))) {
      return SeekStatus.END;
    }
    return term.bytesEquals(target) ? SeekStatus.FOUND : SeekStatus.NOT_FOUND;
  }

  private boolean moveTo(ValueTable table, int at) throws IOException {
    window = table;
    index = at;
    if (at < table.size()) {
      table.value(at, term);
      return true;
    }
    BytesRef until = table.range().until();
    return until != null && seekCeil(until) != SeekStatus.END;
  }

  @Override
  public BytesRef term() {
    return term;
  }

  @Override
  public int docFreq() {
    return Objects.requireNonNull(window).docFreq(index);
  }

  @Override
  public long totalTermFreq() {
    return docFreq();
  }

  @Override
  public PostingsEnum postings(@Nullable PostingsEnum reuse, int flags) {
    return new DocsOnly(Objects.requireNonNull(window).docs(index));
  }

  @Override
  public ImpactsEnum impacts(int flags) {
    return new SlowImpactsEnum(postings(null, flags));
  }

  @Override
  public void seekExact(long ord) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long ord() {
    throw new UnsupportedOperationException();
  }

  private static final class DocsOnly extends PostingsEnum {
    private final DocIdSetIterator docs;

    DocsOnly(DocIdSetIterator docs) {
      this.docs = docs;
    }

    @Override
    public int docID() {
      return docs.docID();
    }

    @Override
    public int nextDoc() throws IOException {
      return docs.nextDoc();
    }

    @Override
    public int advance(int target) throws IOException {
      return docs.advance(target);
    }

    @Override
    public long cost() {
      return docs.cost();
    }

    @Override
    public int freq() {
      return 1;
    }

    @Override
    public int nextPosition() {
      return -1;
    }

    @Override
    public int startOffset() {
      return -1;
    }

    @Override
    public int endOffset() {
      return -1;
    }

    @Override
    public @Nullable BytesRef getPayload() {
      return null;
    }
  }
}
