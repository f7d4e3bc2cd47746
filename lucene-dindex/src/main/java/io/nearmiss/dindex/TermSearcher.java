package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.format.StoredDocs;
import io.nearmiss.dindex.internal.search.MatchSink;
import io.nearmiss.dindex.internal.search.TermMatch;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.FilteredDocs;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.ObjLongConsumer;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the terms of a field that are near a text. Results are exact, complete and independent of
 * how the index is cut into segments; a term with no live document is never returned. Immutable and
 * thread-safe, and valid while its reader is open.
 *
 * <pre>{@code
 * var searcher = new TermSearcher(reader, "name");
 * List<Neighbor> close = searcher.within("recieve", 2);
 * List<Neighbor> best = searcher.nearest("recieve", 6);
 * }</pre>
 */
public final class TermSearcher {
  /** The longest query, in chars: twice Lucene's longest term. */
  public static final int MAX_QUERY_LENGTH = Target.MAX_LENGTH;

  // The numbers of edits that a nearest search tries first, for queries below and from this length.
  private static final int SHORT_QUERY = 20;
  private static final int[] SHORT_QUERY_STEPS = {1, 2, 3, 4};
  private static final int[] LONG_QUERY_STEPS = {2, 4, 8, 12};

  private final IndexReader reader;
  private final String field;
  private final List<Segment> segments;
  private final int documents;
  private final @Nullable QueryTimeout timeout;
  private final Deadline deadline;
  private final @Nullable String weightField;
  private final @Nullable SearchStats stats;

  /**
   * A searcher of one field.
   *
   * @throws IllegalArgumentException if the reader has documents but no such field, or the field
   *     has no text to search
   */
  public TermSearcher(IndexReader reader, String field) throws IOException {
    this(
        reader,
        field,
        Segments.of(reader.leaves(), field, Deadline.INTERRUPTS),
        reader.numDocs(),
        null,
        null,
        null);
    if (segments.isEmpty() && !SegmentTerms.exists(reader, field)) {
      requireField(field);
    }
  }

  TermSearcher(
      IndexReader reader,
      String field,
      List<Segment> segments,
      int documents,
      @Nullable QueryTimeout timeout,
      @Nullable String weightField,
      @Nullable SearchStats stats) {
    this.reader = reader;
    this.field = field;
    this.segments = segments;
    this.documents = documents;
    this.timeout = timeout;
    this.deadline = TimedOutException.deadline(timeout);
    this.weightField = weightField;
    this.stats = stats;
  }

  /**
   * A searcher whose counts are sums of a numeric doc-values field. A document without a value
   * weighs 1.
   */
  public TermSearcher withWeights(String docValuesField) {
    FieldInfo info = requireField(docValuesField);
    if (info != null && info.getDocValuesType() != DocValuesType.NUMERIC) {
      throw new IllegalArgumentException(
          "field \"" + docValuesField + "\" cannot give weights: it has no numeric doc values");
    }
    return new TermSearcher(reader, field, segments, documents, timeout, docValuesField, stats);
  }

  /** A searcher that sees only the documents that match a filter, in place of any earlier one. */
  public TermSearcher withFilter(Query filter) throws IOException {
    IndexSearcher searcher = new IndexSearcher(reader);
    if (timeout != null) {
      searcher.setTimeout(timeout);
    }
    List<FixedBitSet> passing = FilteredDocs.of(searcher, filter, deadline);
    List<Segment> filtered = Segments.open(reader.leaves(), field, passing, deadline);
    int passed = FilteredDocs.count(passing);
    return new TermSearcher(reader, field, filtered, passed, timeout, weightField, stats);
  }

  /**
   * A searcher whose searches throw {@link TimedOutException} once a time-out has passed, in place
   * of any earlier one.
   */
  public TermSearcher withTimeout(QueryTimeout timeout) {
    Deadline until = TimedOutException.deadline(timeout);
    List<Segment> timed = segments.stream().map(segment -> segment.until(until)).toList();
    return new TermSearcher(reader, field, timed, documents, timeout, weightField, stats);
  }

  /** A searcher that adds its costs to {@code stats}, which slows it a little. */
  public TermSearcher withStats(SearchStats stats) {
    return new TermSearcher(reader, field, segments, documents, timeout, weightField, stats);
  }

  /** The reader that is searched. */
  public IndexReader reader() {
    return reader;
  }

  /** The field that is searched. */
  public String field() {
    return field;
  }

  /** The number of live documents that this searcher sees, with the field or without. */
  public int documents() {
    return documents;
  }

  /** What ends this searcher's work: its time-out, if it has one, or an interrupt. */
  public Deadline deadline() {
    return deadline;
  }

  /** The documents of one of the reader's leaves that this searcher sees, or null for all. */
  public @Nullable Bits visibleDocs(LeafReaderContext leaf) {
    for (Segment segment : segments) {
      if (segment.reader.equals(leaf.reader())) {
        return segment.accepted;
      }
    }
    return new Bits.MatchNoBits(leaf.reader().maxDoc());
  }

  /** All terms within a Levenshtein distance, in {@link Neighbor}'s order. */
  public List<Neighbor> within(String text, int radius) throws IOException {
    return within(text, Tolerance.radius(radius));
  }

  /** All terms within a tolerance, in {@link Neighbor}'s order. */
  public List<Neighbor> within(String text, Tolerance tolerance) throws IOException {
    return within(new Target(text, tolerance));
  }

  List<Neighbor> within(Target target) throws IOException {
    startQuery();
    return collect(target, NearestNeighbors.ALL, target.radius);
  }

  /** The first k of all terms in {@link Neighbor}'s order, by Levenshtein distance. */
  public List<Neighbor> nearest(String text, int k) throws IOException {
    return nearest(text, k, Tolerance.ANY);
  }

  /** The first k of the terms within a tolerance, in {@link Neighbor}'s order. */
  public List<Neighbor> nearest(String text, int k, Tolerance tolerance) throws IOException {
    checkK(k);
    startQuery();
    Target target = new Target(text, tolerance);
    // Small radii cost next to nothing, and usually hold k terms. Only if they do not is the
    // whole tolerance searched, under a limit that falls as terms are found.
    for (int edits : target.length < SHORT_QUERY ? SHORT_QUERY_STEPS : LONG_QUERY_STEPS) {
      if (edits > Math.max(4, target.length / 3)) {
        break;
      }
      int radius = edits * target.distance.costs.cheapestOperation();
      if (radius >= target.radius) {
        break;
      }
      List<Neighbor> found = collect(target, k, radius);
      if (found.size() == k) {
        return found;
      }
    }
    return collect(target, k, target.radius);
  }

  static void checkK(int k) {
    if (k < 1) {
      throw new IllegalArgumentException("the number of nearest terms must be 1 or more, not " + k);
    }
  }

  private List<Neighbor> collect(Target target, int k, int radius) throws IOException {
    if (segments.size() == 1 && weightField == null) {
      List<Neighbor> ranked = segments.get(0).nearestByStoredRanks(target, k, radius, stats);
      if (ranked != null) {
        return ranked;
      }
    }
    NearestNeighbors found = new NearestNeighbors(k, radius);
    for (Segment segment : segments) {
      segment.search(target, found.sinkFor(new TermDocs(segment, weightField)), stats);
    }
    return found.sorted();
  }

  /** Passes on each term within a tolerance once, in no set order, without holding them. */
  public void forEachWithin(String text, Tolerance tolerance, Consumer<Neighbor> consumer)
      throws IOException {
    startQuery();
    Target target = new Target(text, tolerance);
    List<TermDocs> all = termDocs();
    for (int i = 0; i < segments.size(); i++) {
      List<TermDocs> earlier = all.subList(0, i);
      TermDocs own = all.get(i);
      List<TermDocs> later = all.subList(i + 1, all.size());
      MatchSink sink =
          new MatchSink() {
            @Override
            public int limit() {
              return target.radius;
            }

            @Override
            public void accept(TermMatch match) throws IOException {
              // The first segment in which a term is live reports it for all.
              String term = match.term();
              long count = own.count(term, match.docs);
              if (count != TermDocs.NONE && count(term, earlier) == TermDocs.NONE) {
                consumer.accept(
                    new Neighbor(term, match.distance, TermDocs.sum(count, count(term, later))));
              }
            }
          };
      segments.get(i).search(target, sink, stats);
    }
  }

  /**
   * Passes on each segment's terms within a tolerance, with their distances, and counts nothing. A
   * term may come several times, and may have no document that this searcher sees.
   *
   * @lucene.internal
   */
  public void forEachInAnySegment(
      String text, Tolerance tolerance, ObjIntConsumer<String> termAndDistance) throws IOException {
    startQuery();
    Target target = new Target(text, tolerance);
    for (Segment segment : segments) {
      // A structure may hold terms that a wrapping reader hides.
      TermDocs shown = segment.direct ? null : new TermDocs(segment, null);
      MatchSink sink =
          new MatchSink() {
            @Override
            public int limit() {
              return target.radius;
            }

            @Override
            public void accept(TermMatch match) throws IOException {
              if (shown == null || shown.has(match.term())) {
                termAndDistance.accept(match.term(), match.distance);
              }
            }
          };
      segment.search(target, sink, stats);
    }
  }

  /** The number or weight of the live documents that have exactly this term. */
  public long count(String term) throws IOException {
    deadline.check();
    long count = count(term, termDocs());
    return count == TermDocs.NONE ? 0 : count;
  }

  private static long count(String term, List<TermDocs> segments) throws IOException {
    long count = TermDocs.NONE;
    for (TermDocs segment : segments) {
      count = TermDocs.sum(count, segment.count(term, StoredDocs.UNKNOWN));
    }
    return count;
  }

  /** Passes on every live term with its count, in code point order. */
  public void forEachTerm(ObjLongConsumer<String> consumer) throws IOException {
    forEachTerm("", Long.MAX_VALUE, consumer);
  }

  /** The same for one page: at most {@code most} terms, none before {@code from}. */
  public void forEachTerm(String from, long most, ObjLongConsumer<String> consumer)
      throws IOException {
    liveTerms(from).next(most, consumer);
  }

  LiveTerms liveTerms(String from) throws IOException {
    return new LiveTerms(segments, deadline, weightField, from);
  }

  private List<TermDocs> termDocs() {
    return segments.stream().map(segment -> new TermDocs(segment, weightField)).toList();
  }

  /** Checks the deadline, which a run of searches might never reach if each is short. */
  private void startQuery() throws IOException {
    deadline.check();
    if (stats != null) {
      stats.addQuery();
    }
  }

  /** A field's description, which only an empty index may lack. */
  private @Nullable FieldInfo requireField(String name) {
    FieldInfos all = FieldInfos.getMergedFieldInfos(reader);
    FieldInfo info = all.fieldInfo(name);
    if (info == null && reader.maxDoc() > 0) {
      TreeSet<String> names = new TreeSet<>();
      all.forEach(other -> names.add(other.name));
      throw new IllegalArgumentException(
          "the index has no field \"" + name + "\"; its fields are " + String.join(", ", names));
    }
    return info;
  }
}
