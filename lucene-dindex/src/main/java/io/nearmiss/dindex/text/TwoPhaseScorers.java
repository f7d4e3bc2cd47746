package io.nearmiss.dindex.text;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import org.apache.lucene.search.ConstantScoreScorer;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;

/** Makes a scorer of a two-phase iterator. Its constructor takes a weight only in Lucene 9. */
final class TwoPhaseScorers {
  private static final Constructor<?> CONSTRUCTOR =
      Arrays.stream(ConstantScoreScorer.class.getConstructors())
          .filter(c -> Arrays.asList(c.getParameterTypes()).contains(TwoPhaseIterator.class))
          .findFirst()
          .orElseThrow();

  private TwoPhaseScorers() {}

  static Scorer constant(Weight weight, float score, TwoPhaseIterator docs) {
    try {
      return (Scorer)
          (CONSTRUCTOR.getParameterCount() == 4
              ? CONSTRUCTOR.newInstance(weight, score, ScoreMode.COMPLETE, docs)
              : CONSTRUCTOR.newInstance(score, ScoreMode.COMPLETE, docs));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this version of Lucene is not supported", e);
    }
  }
}
