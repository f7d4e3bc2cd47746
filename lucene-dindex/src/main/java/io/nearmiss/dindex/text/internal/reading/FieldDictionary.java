package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.dindex.text.internal.alike.DecoratedWords;
import io.nearmiss.dindex.text.internal.scoring.IndexTerm;
import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.lucene.Utf8;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ObjIntConsumer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One field's terms in all segments of an index, while a query is rewritten. Not thread-safe. */
final class FieldDictionary implements WordSource {
  /** The time of a search for a word's neighbours in one segment, as steps of the budget. */
  private static final int STEPS_OF_A_SEARCH = 50;

  private static final int MOST_CHARGED_TYPOS = 5;

  /** A missing term is asked for again only while one word is being spelled or split. */
  private static final int ABSENT_REMEMBERED = 256;

  /** Beyond so many terms, memory matters more than the time of seeking each twice. */
  private static final int TERMS_WITH_STATES = 1024;

  private record Search(String typed, Tolerance tolerance) {}

  private final IndexSearcher searcher;
  private final IndexReader reader;
  private final String field;
  private final QueryBudget budget;
  private final List<LeafReaderContext> leaves = new ArrayList<>();
  private final List<TermsEnum> dictionaries = new ArrayList<>();
  private final Map<String, IndexTerm> found = new HashMap<>();
  private final Set<String> absent = new HashSet<>();
  private final Map<Search, List<Neighbor>> searches = new HashMap<>();
  private final Deadline deadline;
  private boolean hasPositions = true;
  private int docCount;
  private @Nullable TermSearcher neighbors;
  private @Nullable TermsEnum merged;
  private @Nullable DecoratedWords decorated;

  FieldDictionary(IndexSearcher searcher, String field, QueryBudget budget) throws IOException {
    this.searcher = searcher;
    this.field = field;
    this.budget = budget;
    reader = searcher.getIndexReader();
    deadline = TimedOutException.deadline(searcher.getTimeout());
    deadline.check();
    for (LeafReaderContext leaf : reader.leaves()) {
      Terms terms = SegmentTerms.termsOf(leaf.reader(), field, deadline);
      if (terms != null) {
        leaves.add(leaf);
        dictionaries.add(terms.iterator());
        hasPositions &= terms.hasPositions();
        docCount += terms.getDocCount();
        budget.allowField(terms.getSumDocFreq());
      }
    }
    if (leaves.isEmpty()) {
      SegmentTerms.requireTerms(reader, field);
    }
  }

  boolean isEmpty() {
    return leaves.isEmpty();
  }

  boolean hasPositions() {
    return hasPositions;
  }

  @Override
  public long docCount() {
    return docCount;
  }

  /** The terms that have been found so far, with their counts. */
  Map<String, Long> counts() {
    Map<String, Long> counts = new HashMap<>();
    found.forEach((text, term) -> counts.put(text, (long) term.docFreq()));
    return counts;
  }

  /** Refuses a field that the index lacks, and names the fields that there are. */
  void require() throws IOException {
    neighbors();
  }

  /** Whether any segment has a term, if only in a deleted document. */
  boolean has(String text) throws IOException {
    BytesRef bytes = new BytesRef(text);
    for (TermsEnum dictionary : dictionaries) {
      if (dictionary.seekExact(bytes)) {
        return true;
      }
    }
    return false;
  }

  /** A term, unless no live document has it. */
  @Nullable IndexTerm term(String text) throws IOException {
    IndexTerm term = found.get(text);
    if (term != null || absent.contains(text)) {
      return term;
    }
    deadline.check();
    BytesRef bytes = new BytesRef(text);
    boolean isLive = false;
    for (int i = 0; i < leaves.size(); i++) {
      TermsEnum dictionary = dictionaries.get(i);
      if (dictionary.seekExact(bytes)) {
        term = term != null ? term : new IndexTerm(bytes, reader.leaves().size());
        term.add(leaves.get(i).ord, dictionary);
        isLive = isLive || dictionary.docFreq() > leaves.get(i).reader().numDeletedDocs();
      }
    }
    for (int i = 0; term != null && !isLive && i < leaves.size(); i++) {
      isLive = term.isLiveIn(leaves.get(i), dictionaries.get(i));
    }
    if (term == null || !isLive) {
      if (absent.size() == ABSENT_REMEMBERED) {
        absent.clear();
      }
      absent.add(text);
      return null;
    }
    if (found.size() >= TERMS_WITH_STATES) {
      term.forgetStates();
    }
    budget.hold(term.heapBytes());
    found.put(text, term);
    return term;
  }

  @Override
  public long count(String word) throws IOException {
    IndexTerm term = term(word);
    return term == null ? 0 : term.docFreq();
  }

  @Override
  public List<Neighbor> near(String typed, Tolerance tolerance) throws IOException {
    Search search = new Search(typed, tolerance);
    List<Neighbor> near = searches.get(search);
    if (near == null) {
      Map<String, Integer> distances = new HashMap<>();
      forEachNear(
          typed,
          tolerance,
          (term, distance) -> {
            if (distances.put(term, distance) == null) {
              budget.hold(Alternative.BYTES + 2L * term.length());
            }
          });
      near = new ArrayList<>(distances.size());
      // In dictionary order each seek starts near the last.
      for (String term : new TreeSet<>(distances.keySet())) {
        long count = count(term);
        if (count > 0) {
          near.add(new Neighbor(term, Objects.requireNonNull(distances.get(term)), count));
        }
      }
      searches.put(search, near);
    }
    return near;
  }

  @Override
  public void forEachNear(String typed, Tolerance tolerance, ObjIntConsumer<String> consumer)
      throws IOException {
    if (leaves.isEmpty()) {
      return;
    }
    // Each typo more makes a search about four times as long.
    int typos = Math.min(tolerance.maxDistance().orElseThrow(), MOST_CHARGED_TYPOS);
    budget.work(((long) leaves.size() * STEPS_OF_A_SEARCH) << (2 * (typos - 1)));
    neighbors().forEachInAnySegment(typed, tolerance, consumer);
  }

  private TermSearcher neighbors() throws IOException {
    if (neighbors == null) {
      QueryTimeout timeout = searcher.getTimeout();
      TermSearcher untimed = new TermSearcher(reader, field);
      neighbors = timeout == null ? untimed : untimed.withTimeout(timeout);
    }
    return neighbors;
  }

  @Override
  public boolean mayHaveDecorated(String plain) throws IOException {
    decorated = decorated != null ? decorated : new DecoratedWords(leaves, field, deadline);
    return decorated.mayHave(plain);
  }

  @Override
  public @Nullable String ceiling(String least) throws IOException {
    if (leaves.isEmpty()) {
      return null;
    }
    merged = merged != null ? merged : MultiTerms.getTerms(reader, field).iterator();
    boolean isEnd = merged.seekCeil(new BytesRef(least)) == TermsEnum.SeekStatus.END;
    return textFrom(isEnd ? null : merged.term());
  }

  @Override
  public @Nullable String next() throws IOException {
    return textFrom(Objects.requireNonNull(merged).next());
  }

  private @Nullable String textFrom(@Nullable BytesRef term) throws IOException {
    deadline.check();
    while (term != null && !Utf8.isValid(term)) {
      term = Objects.requireNonNull(merged).next();
    }
    return term == null ? null : term.utf8ToString();
  }
}
