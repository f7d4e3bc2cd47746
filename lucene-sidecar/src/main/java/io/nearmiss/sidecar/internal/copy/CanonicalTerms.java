package io.nearmiss.sidecar.internal.copy;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A field's terms with each replaced by its canonical form, and the postings of terms that become
 * equal joined. It offers what a merge uses: one pass of {@code next} and {@code postings}. Only
 * the terms that change are held on the heap.
 */
final class CanonicalTerms extends FilterLeafReader.FilterTerms {
  private final Map<BytesRef, List<BytesRef>> variantsByCanonical = new TreeMap<>();
  private final Set<BytesRef> variants = new HashSet<>();

  CanonicalTerms(Terms source, UnaryOperator<BytesRef> canonicalOf) throws IOException {
    super(source);
    TermsEnum terms = source.iterator();
    for (BytesRef term = terms.next(); term != null; term = terms.next()) {
      Deadline.INTERRUPTS.check();
      BytesRef canonical = canonicalOf.apply(term);
      if (!canonical.equals(term)) {
        BytesRef variant = BytesRef.deepCopyOf(term);
        variants.add(variant);
        variantsByCanonical.computeIfAbsent(canonical, absent -> new ArrayList<>()).add(variant);
      }
    }
  }

  @Override
  public long size() {
    return -1;
  }

  @Override
  public TermsEnum iterator() throws IOException {
    return new Merging(in.iterator(), in.iterator());
  }

  /** Merges the terms that stay with the canonical forms of those that do not. */
  private final class Merging extends FilterLeafReader.FilterTermsEnum {
    private final TermsEnum seeker;
    private final Iterator<BytesRef> canonicals = variantsByCanonical.keySet().iterator();
    private @Nullable BytesRef kept;
    private @Nullable BytesRef canonical;
    private boolean onKept = true;
    private boolean onCanonical = true;

    Merging(TermsEnum source, TermsEnum seeker) {
      super(source);
      this.seeker = seeker;
    }

    @Override
    public @Nullable BytesRef next() throws IOException {
      if (onKept) {
        do {
          kept = in.next();
        } while (kept != null && variants.contains(kept));
      }
      if (onCanonical) {
        canonical = canonicals.hasNext() ? canonicals.next() : null;
      }
      onKept = kept != null && (canonical == null || kept.compareTo(canonical) <= 0);
      onCanonical = canonical != null && (kept == null || canonical.compareTo(kept) <= 0);
      return term();
    }

    @Override
    public @Nullable BytesRef term() {
      return onKept ? kept : canonical;
    }

    @Override
    public PostingsEnum postings(@Nullable PostingsEnum reuse, int flags) throws IOException {
      if (!onCanonical) {
        return in.postings(reuse, flags);
      }
      List<PostingsEnum> parts = new ArrayList<>();
      if (onKept) {
        parts.add(in.postings(null, flags));
      }
      for (BytesRef variant : variantsByCanonical.getOrDefault(canonical, List.of())) {
        if (seeker.seekExact(variant)) {
          parts.add(seeker.postings(null, flags));
        }
      }
      return parts.size() == 1 ? parts.get(0) : new JoinedPostings(parts, flags);
    }
  }
}
