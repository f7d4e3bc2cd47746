package io.nearmiss.closs.internal.candidates;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.nearmiss.closs.internal.candidates.ReferenceRows.ShownRows;
import io.nearmiss.closs.internal.candidates.RowPart.PartReader;
import io.nearmiss.closs.internal.candidates.RowSource.RowDocs;
import io.nearmiss.closs.internal.likeness.FeatureKind;
import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.closs.internal.likeness.Rarity;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Counts features and finds candidates in all segments. For one thread, which may use it for many
 * queries until it throws.
 *
 * @lucene.internal
 */
public final class RowSearch {
  /** A segment with the readers of its parts, and the documents that may be found in it. */
  private record Searched(ShownRows shown, List<PartReader> parts, @Nullable Bits accepted) {
    RowSource source() {
      return shown.rows().source();
    }

    boolean isScanned() {
      return shown.rows().parts() == null;
    }
  }

  private final ReferenceRows reference;
  private final List<Searched> segments = new ArrayList<>();
  private final Deadline deadline;
  private final Pacer pacer;
  private final BytesRefBuilder text = new BytesRefBuilder();
  private final LeadSearch leads;

  /**
   * Prepares a search.
   *
   * @param filtered for each of the reader's leaves, the live documents that pass a filter; or null
   *     if there is no filter
   */
  public RowSearch(ReferenceRows reference, @Nullable List<FixedBitSet> filtered, Deadline callers)
      throws IOException {
    this.reference = reference;
    deadline = callers.or(reference.deadline);
    pacer = new Pacer(deadline);
    leads = new LeadSearch(pacer);
    for (ShownRows shown : reference.segments) {
      List<PartReader> parts = new ArrayList<>();
      for (RowPart part : Objects.requireNonNullElse(shown.rows().parts(), List.<RowPart>of())) {
        parts.add(part.new PartReader());
      }
      segments.add(
          new Searched(shown, parts, filtered == null ? shown.live() : filtered.get(shown.ord())));
    }
  }

  /** What ends this search. */
  public Deadline deadline() {
    return deadline;
  }

  /**
   * Counts the live documents that have each of some features, whatever the filter.
   *
   * @param keys in rising order
   * @param counts to which the counts are added
   * @return the number of live documents with any feature
   */
  public long count(int[] keys, long[] counts) throws IOException {
    deadline.check();
    for (int i = 0; i < keys.length; i++) {
      counts[i] += countInParts(keys[i]);
    }
    long[] documents = {documentsInParts()};
    for (Searched segment : segments) {
      if (segment.isScanned()) {
        segment
            .source()
            .forEach(
                (row, docs) -> {
                  int live = HiddenCounts.countLive(docs, segment.shown.live());
                  int[] features = profile(row).features();
                  documents[0] += features.length > 0 ? live : 0;
                  for (int key : features) {
                    int index = Arrays.binarySearch(keys, key);
                    if (index >= 0) {
                      counts[index] += live;
                    }
                  }
                },
                deadline);
      }
    }
    return documents[0];
  }

  private long countInParts(int key) throws IOException {
    long count = 0;
    for (Searched segment : segments) {
      pacer.spend(segment.parts.size());
      for (int i = 0; i < segment.parts.size(); i++) {
        PartReader part = segment.parts.get(i);
        int feature = part.feature(key);
        if (feature != RowPart.ABSENT) {
          HiddenCounts hidden = segment.shown.hidden().get(i);
          count += part.documentsWith(feature);
          count -= hidden == null ? 0 : hidden.documentsWith(feature);
        }
      }
    }
    return Math.max(0, count);
  }

  private long documentsInParts() {
    long documents = 0;
    for (Searched segment : segments) {
      for (int i = 0; i < segment.parts.size(); i++) {
        HiddenCounts hidden = segment.shown.hidden().get(i);
        documents += segment.parts.get(i).part().documents;
        documents -= hidden == null ? 0 : hidden.documents();
      }
    }
    return documents;
  }

  /** Weights that are looked up as they are needed. Every segment must have parts. */
  public Rarity rarity() {
    assert !reference.needsScan();
    long documents = documentsInParts();
    float unseen = Rarity.of(0, documents);
    return new Rarity() {
      @Override
      public float weight(int key) throws IOException {
        WeightCache cache =
            FeatureKind.of(key) == FeatureKind.GRAM
                ? reference.gramWeights
                : reference.otherWeights;
        float weight = cache.get(key);
        if (weight == WeightCache.MISSING) {
          weight = Rarity.of(countInParts(key), documents);
          cache.put(key, weight);
        }
        return weight;
      }

      @Override
      public float unseen() {
        return unseen;
      }
    };
  }

  /** The cells of at most so many rows with the best rough scores, the best first. */
  public List<List<String>> candidates(GramQuery query, int most) throws IOException {
    return shortlist(query, most).rows();
  }

  /** The same with their scores. */
  public Shortlist shortlist(GramQuery query, int most) throws IOException {
    deadline.check();
    Shortlist best = new Shortlist(most);
    for (Searched segment : segments) {
      if (segment.isScanned()) {
        scan(segment, query, best);
      } else {
        search(segment, query, best);
      }
    }
    return best;
  }

  private void search(Searched segment, GramQuery query, Shortlist shortlist) throws IOException {
    try {
      for (PartReader part : segment.parts) {
        BestRows best = new BestRows(part, row -> accepts(segment, part, row), shortlist);
        leads.search(query, part, best);
        best.finish();
      }
    } catch (IOException | RuntimeException e) {
      segment.source().diagnose(e);
      throw e;
    }
  }

  private void scan(Searched segment, GramQuery query, Shortlist best) throws IOException {
    segment
        .source()
        .forEach(
            (row, docs) -> {
              if (next(docs, segment.accepted) != NO_MORE_DOCS) {
                best.offer(query.score(profile(row)), row);
              }
            },
            deadline);
  }

  private boolean accepts(Searched segment, PartReader part, int row) throws IOException {
    if (segment.shown.rows().direct()) {
      if (segment.accepted == null) {
        return true;
      }
      int stored = part.documentsOf(row);
      if (stored < 0) {
        return segment.accepted.get(~stored);
      }
    }
    boolean[] found = {false};
    segment
        .source()
        .forEach(
            List.of(part.text(row, text)),
            (same, docs) -> found[0] |= next(docs, segment.accepted) != NO_MORE_DOCS,
            deadline);
    return found[0];
  }

  /** The first so many of the documents that have a row and may be found, in the reader's order. */
  public int[] documents(List<String> cells, int most) throws IOException {
    List<BytesRef> row = List.of(RowBytes.of(cells));
    IntStream.Builder found = IntStream.builder();
    int[] wanted = {most};
    for (Searched segment : segments) {
      if (wanted[0] > 0) {
        segment
            .source()
            .forEach(
                row,
                (same, docs) -> {
                  int doc;
                  while (wanted[0] > 0 && (doc = next(docs, segment.accepted)) != NO_MORE_DOCS) {
                    found.add(segment.shown.docBase() + doc);
                    wanted[0]--;
                  }
                },
                deadline);
      }
    }
    return found.build().toArray();
  }

  private int next(RowDocs docs, @Nullable Bits accepted) throws IOException {
    int doc = docs.nextDoc();
    while (doc != NO_MORE_DOCS && accepted != null && !accepted.get(doc)) {
      pacer.spend(0);
      doc = docs.nextDoc();
    }
    return doc;
  }

  private Profile profile(BytesRef row) {
    return new Profile(RowBytes.cells(row), reference.shape);
  }
}
