package io.nearmiss.sidecar.internal.copy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The postings of several terms as those of one, with positions, offsets and payloads. */
final class JoinedPostings extends PostingsEnum {
  private record Occurrence(int position, int start, int end, @Nullable BytesRef payload) {}

  private static final Comparator<Occurrence> TEXT_ORDER =
      Comparator.comparingInt(Occurrence::position).thenComparingInt(Occurrence::start);

  private final PriorityQueue<PostingsEnum> parts =
      new PriorityQueue<>(Comparator.comparingInt(PostingsEnum::docID));
  private final List<Occurrence> occurrences = new ArrayList<>();
  private final boolean frequencies;
  private final boolean positions;
  private long cost;
  private int doc = -1;
  private int freq;
  private int occurrence;

  JoinedPostings(List<PostingsEnum> postings, int flags) throws IOException {
    frequencies = featureRequested(flags, FREQS);
    positions = featureRequested(flags, POSITIONS);
    for (PostingsEnum part : postings) {
      cost += part.cost();
      part.nextDoc();
      parts.add(part);
    }
  }

  @Override
  public int nextDoc() throws IOException {
    doc = parts.element().docID();
    freq = 0;
    occurrences.clear();
    while (doc != NO_MORE_DOCS && parts.element().docID() == doc) {
      PostingsEnum part = parts.remove();
      freq = frequencies ? Math.addExact(freq, part.freq()) : 1;
      for (int left = positions ? part.freq() : 0; left > 0; left--) {
        int position = part.nextPosition();
        BytesRef payload = part.getPayload();
        payload = payload == null ? null : BytesRef.deepCopyOf(payload);
        occurrences.add(new Occurrence(position, part.startOffset(), part.endOffset(), payload));
      }
      part.nextDoc();
      parts.add(part);
    }
    occurrences.sort(TEXT_ORDER);
    occurrence = -1;
    return doc;
  }

  @Override
  public int advance(int target) throws IOException {
    return slowAdvance(target);
  }

  @Override
  public int docID() {
    return doc;
  }

  @Override
  public long cost() {
    return cost;
  }

  @Override
  public int freq() {
    return freq;
  }

  @Override
  public int nextPosition() {
    return occurrences.get(++occurrence).position();
  }

  @Override
  public int startOffset() {
    return occurrences.get(occurrence).start();
  }

  @Override
  public int endOffset() {
    return occurrences.get(occurrence).end();
  }

  @Override
  public @Nullable BytesRef getPayload() {
    return occurrences.get(occurrence).payload();
  }
}
