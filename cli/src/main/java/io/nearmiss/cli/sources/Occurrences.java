package io.nearmiss.cli.sources;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Finds the live documents that have a term, and the values as they were typed before folding. */
public final class Occurrences {
  /** A value as it was typed, and how often. */
  public record Spelling(String value, long count) {}

  /** A value as it was typed, and a document that has it. */
  public record Occurrence(String value, int document) {}

  private interface Visitor {
    void visit(String value, int document, long weight);
  }

  private final Source source;
  private final Map<LeafReaderContext, TermsEnum> dictionaries = new LinkedHashMap<>();

  /** For use by one thread. */
  public Occurrences(Source source) throws IOException {
    this.source = source;
    for (LeafReaderContext leaf : source.reader().leaves()) {
      SegmentTerms segment = SegmentTerms.of(leaf.reader(), source.field());
      if (segment != null) {
        dictionaries.put(leaf, segment.terms().iterator());
      }
    }
  }

  /** The values that have a term, in code point order. */
  public List<Spelling> spellings(String term) throws IOException {
    Map<String, Long> counts = new TreeMap<>(Neighbor.CODE_POINT_ORDER);
    visit(term, (value, document, weight) -> counts.merge(value, weight, Long::sum));
    List<Spelling> spellings = new ArrayList<>();
    counts.forEach((value, count) -> spellings.add(new Spelling(value, count)));
    return spellings;
  }

  /** The documents that have a term, in the index's order. */
  public List<Occurrence> documents(String term) throws IOException {
    List<Occurrence> found = new ArrayList<>();
    visit(term, (value, document, weight) -> found.add(new Occurrence(value, document)));
    return found;
  }

  private void visit(String term, Visitor visitor) throws IOException {
    BytesRef bytes = new BytesRef(term);
    for (Map.Entry<LeafReaderContext, TermsEnum> segment : dictionaries.entrySet()) {
      if (segment.getValue().seekExact(bytes)) {
        visit(
            term, segment.getKey(), segment.getValue().postings(null, PostingsEnum.NONE), visitor);
      }
    }
  }

  private void visit(String term, LeafReaderContext leaf, PostingsEnum postings, Visitor visitor)
      throws IOException {
    LeafReader reader = leaf.reader();
    Bits live = reader.getLiveDocs();
    SortedSetDocValues typed =
        source.rules().folds()
            ? DocValues.getSortedSet(reader, source.field())
            : DocValues.emptySortedSet();
    SortedNumericDocValues weights =
        source.counts() == null
            ? DocValues.emptySortedNumeric()
            : DocValues.getSortedNumeric(reader, source.counts());
    // A document of running text has other words too. Those map to null.
    Map<Long, @Nullable String> values = new HashMap<>();
    for (int doc = postings.nextDoc();
        doc != DocIdSetIterator.NO_MORE_DOCS;
        doc = postings.nextDoc()) {
      if (live != null && !live.get(doc)) {
        continue;
      }
      long weight = weights.advanceExact(doc) ? weights.nextValue() : 1;
      if (!typed.advanceExact(doc)) {
        visitor.visit(term, leaf.docBase + doc, weight);
        continue;
      }
      for (int i = typed.docValueCount(); i > 0; i--) {
        long ord = typed.nextOrd();
        if (!values.containsKey(ord)) {
          String value = typed.lookupOrd(ord).utf8ToString();
          values.put(ord, source.rules().term(value).equals(term) ? value : null);
        }
        String value = values.get(ord);
        if (value != null) {
          visitor.visit(value, leaf.docBase + doc, weight);
        }
      }
    }
  }
}
