package io.nearmiss.dindex;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.lucene.Utf8;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ObjLongConsumer;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/** Merges the dictionaries of several segments into their live terms, with counts summed. */
final class LiveTerms {
  private record Head(BytesRef term, TermsEnum dictionary, TermDocs docs) {}

  private final PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::term));
  private final BytesRefBuilder current = new BytesRefBuilder();
  private final Deadline deadline;

  /** Starts at the first term that is not before {@code from}. */
  LiveTerms(List<Segment> segments, Deadline deadline, @Nullable String weightField, String from)
      throws IOException {
    this.deadline = deadline;
    for (Segment segment : segments) {
      TermsEnum dictionary = segment.terms.terms(deadline).iterator();
      if (dictionary.seekCeil(new BytesRef(from)) != TermsEnum.SeekStatus.END) {
        heads.add(new Head(dictionary.term(), dictionary, new TermDocs(segment, weightField)));
      }
    }
  }

  /** Passes on up to {@code most} further terms, and returns how many there were. */
  long next(long most, ObjLongConsumer<String> consumer) throws IOException {
    long passed = 0;
    for (long seen = 0; passed < most && !heads.isEmpty(); seen++) {
      if (seen % 1024 == 0) {
        deadline.check();
      }
      current.copyBytes(heads.element().term());
      long count = TermDocs.NONE;
      while (!heads.isEmpty() && heads.element().term().equals(current.get())) {
        Head head = heads.remove();
        count = TermDocs.sum(count, head.docs().count(head.dictionary()));
        BytesRef next = head.dictionary().next();
        if (next != null) {
          heads.add(new Head(next, head.dictionary(), head.docs()));
        }
      }
      if (count != TermDocs.NONE && Utf8.isValid(current.get())) {
        consumer.accept(current.get().utf8ToString(), count);
        passed++;
      }
    }
    return passed;
  }
}
