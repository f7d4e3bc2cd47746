package io.nearmiss.dindex.text;

import java.io.IOException;
import java.lang.reflect.Constructor;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ConstantScoreScorer;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.FilterWeight;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Version;
import org.jspecify.annotations.Nullable;

/** Lets a weight and a scorer that are written for Lucene 10 run on Lucene 9 as well. */
final class LuceneBridge {
  private static final boolean LUCENE_9 = Version.LATEST.major == 9;
  private static final Constructor<ConstantScoreScorer> CONSTANT_SCORER = constantScorer();

  private LuceneBridge() {}

  /** Completes a FilterWeight that overrides {@code scorerSupplier} but not {@code scorer}. */
  static Weight adapt(Weight weight) {
    return LUCENE_9 ? Weight9.around(weight) : weight;
  }

  static Scorer constantScorer(Weight weight, float score, DocIdSetIterator docs) {
    try {
      return LUCENE_9
          ? CONSTANT_SCORER.newInstance(weight, score, ScoreMode.COMPLETE, docs)
          : CONSTANT_SCORER.newInstance(score, ScoreMode.COMPLETE, docs);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make a scorer on Lucene " + Version.LATEST, e);
    }
  }

  private static Constructor<ConstantScoreScorer> constantScorer() {
    Class<ConstantScoreScorer> type = ConstantScoreScorer.class;
    try {
      return LUCENE_9
          ? type.getConstructor(Weight.class, float.class, ScoreMode.class, DocIdSetIterator.class)
          : type.getConstructor(float.class, ScoreMode.class, DocIdSetIterator.class);
    } catch (NoSuchMethodException e) {
      throw new LinkageError("nearmiss does not run on Lucene " + Version.LATEST, e);
    }
  }

  /** Does not load on Lucene 10, where {@code scorer} is final, so nothing may name its type. */
  private static final class Weight9 extends FilterWeight {
    private Weight9(Weight in) {
      super(in);
    }

    static Weight around(Weight in) {
      return new Weight9(in);
    }

    @Override
    public @Nullable ScorerSupplier scorerSupplier(LeafReaderContext leaf) throws IOException {
      return in.scorerSupplier(leaf);
    }

    @Override
    public @Nullable Scorer scorer(LeafReaderContext leaf) throws IOException {
      ScorerSupplier supplier = in.scorerSupplier(leaf);
      return supplier == null ? null : supplier.get(Long.MAX_VALUE);
    }
  }
}
