package io.nearmiss.closs.internal.typos;

import io.nearmiss.closs.internal.pairs.WordPairs;
import io.nearmiss.closs.internal.schedule.PausableSchedule;
import io.nearmiss.closs.internal.schedule.Schedule;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The learning of the {@link Rules} from a field. When a time-out or an interrupt ends a call, the
 * next one goes on from there, so short time-outs cannot keep it from finishing. It holds no reader
 * between calls. For one thread at a time.
 *
 * @lucene.internal
 */
public final class Learning {
  private static final int TERMS_PER_STEP = 1024;

  /** Null once all terms are read. */
  private TermTable.@Nullable Builder read = new TermTable.Builder();

  private @Nullable String lastRead;
  private long termsRead;
  private final PausableSchedule schedule = new PausableSchedule();
  private @Nullable Rules rules;

  /**
   * Works for up to so many steps, each of about a thousand terms, and gives the rules if it is
   * finished. The searcher may be of a later reader than the last call's.
   */
  public Optional<Rules> advance(TermSearcher field, int mostSteps) throws IOException {
    TermTable.Builder words = read;
    if (words != null) {
      if (!readOn(field, (long) mostSteps * TERMS_PER_STEP, words)) {
        return Optional.empty();
      }
      read = null;
      schedule.then(() -> learnFrom(words.build()));
    }
    schedule.advance(field.deadline(), mostSteps);
    return Optional.ofNullable(rules);
  }

  /** Whether it has failed for another cause than its deadline, and has to start again. */
  public boolean hasFailed() {
    return schedule.hasFailed();
  }

  /** Says whether the last term was reached. */
  private boolean readOn(TermSearcher field, long most, TermTable.Builder words)
      throws IOException {
    long before = termsRead;
    field.forEachTerm(
        lastRead == null ? "" : lastRead + '\0',
        most,
        (term, count) -> {
          words.add(term, count);
          lastRead = term;
          termsRead++;
        });
    return termsRead - before < most;
  }

  private void learnFrom(TermTable words) throws IOException {
    learn(words, schedule, learnt -> rules = learnt);
  }

  /** Learns from some words on a schedule, whose last step hands over the rules. */
  public static void learn(TermTable words, Schedule schedule, Consumer<Rules> done)
      throws IOException {
    WordPairs pairs = new WordPairs(words, schedule);
    Habits habits = new Habits(words, pairs, schedule);
    LetterRuns runs = new LetterRuns(words, schedule);
    schedule.then(
        () -> {
          TypoRule rule =
              new TypoRule(habits, runs, TypoWeights.DEFAULT, TypoRule.DEFAULT_THRESHOLD);
          Calibration calibration = new Calibration(words, rule.plainTypos(words, pairs), schedule);
          schedule.then(
              () ->
                  done.accept(new Rules(rule, calibration.rule(), Boldness.DEFAULT.mostChance())));
        });
  }
}
