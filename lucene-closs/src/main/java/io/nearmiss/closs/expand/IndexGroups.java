package io.nearmiss.closs.expand;

import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.TypoModel;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.SegmentTerms;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.util.ThreadInterruptedException;
import org.jspecify.annotations.Nullable;

/** Finds groups in the reader at hand, with a model of each field that outlives readers. */
final class IndexGroups implements Expander.Groups {
  private record Lesson(TypoModel model, long size) {}

  private final double threshold;
  private final Map<String, Learner> learners = new ConcurrentHashMap<>();

  IndexGroups(double threshold) {
    // Refuses a wrong threshold now, and not in the first query.
    new Clusterer().withThreshold(threshold);
    this.threshold = threshold;
  }

  @Override
  public Optional<Cluster> find(IndexReader reader, String field, String word) throws IOException {
    if (!SegmentTerms.exists(reader, field)) {
      return Optional.empty();
    }
    TermSearcher terms = new TermSearcher(reader, field);
    return learners
        .computeIfAbsent(field, name -> new Learner())
        .modelOf(terms)
        .groupOf(terms, word);
  }

  private final class Learner {
    private final ReentrantLock learning = new ReentrantLock();
    private volatile @Nullable Lesson last;

    TypoModel modelOf(TermSearcher terms) throws IOException {
      IndexReader reader = terms.reader();
      long size = reader.numDocs() + reader.getSumDocFreq(terms.field());
      Lesson lesson = last;
      if (lesson == null) {
        awaitTurn();
      } else if (serves(lesson, size) || !learning.tryLock()) {
        return lesson.model();
      }
      try {
        lesson = last;
        if (lesson == null || !serves(lesson, size)) {
          lesson = new Lesson(TypoModel.learn(terms).withThreshold(threshold), size);
          last = lesson;
        }
        return lesson.model();
      } finally {
        learning.unlock();
      }
    }

    /** Learning again only at each doubling keeps its total cost within twice the last time's. */
    private static boolean serves(Lesson lesson, long size) {
      return size <= 2 * lesson.size();
    }

    private void awaitTurn() {
      try {
        learning.lockInterruptibly();
      } catch (InterruptedException e) {
        throw new ThreadInterruptedException(e);
      }
    }
  }
}
