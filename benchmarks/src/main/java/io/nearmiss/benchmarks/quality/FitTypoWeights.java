package io.nearmiss.benchmarks.quality;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.closs.internal.pairs.WordPairs;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.typos.Clues;
import io.nearmiss.closs.internal.typos.Evidence;
import io.nearmiss.closs.internal.typos.TypoRule;
import io.nearmiss.closs.internal.typos.TypoVerdicts;
import io.nearmiss.closs.internal.typos.TypoWeights;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Fits the typo rule's weights to half of a labelled vocabulary, and scores them on the other half
 * beside the weights in use.
 *
 * <p>Each pair of labelled words that the rule would weigh is an example, and is positive if the
 * two are in one class. Logistic regression gives the weights, which are scaled so that a letter is
 * worth one bit. Their threshold is the lowest that keeps the present precision on the first half.
 *
 * <p>Arguments: the data folder, then optionally another vocabulary in it, with rows of a
 * lower-case word, its count, and its correction, = or ?.
 */
public final class FitTypoWeights {
  private static final List<RecordComponent> WEIGHTS =
      List.of(TypoWeights.class.getRecordComponents());

  /**
   * The other forms of slip are measured against a replaced letter, and carelessness is the same
   * throughout one text. So neither can be told from the threshold.
   */
  private static final Set<String> KEPT = Set.of("replaced", "carelessness");

  private static final int[] FITTED =
      IntStream.range(0, WEIGHTS.size())
          .filter(i -> !KEPT.contains(WEIGHTS.get(i).getName()))
          .toArray();

  private static final double THRESHOLD_STEP = 0.1;

  /** Some words, and all that the rule learns from them without labels. */
  private record Text(TermTable words, WordPairs pairs, TypoRule rule) {
    static Text of(Vocabulary vocabulary) throws IOException {
      TermTable.Builder builder = new TermTable.Builder();
      for (int i = 0; i < vocabulary.size(); i++) {
        builder.add(vocabulary.term(i).toLowerCase(Locale.ROOT), vocabulary.count(i));
      }
      TermTable words = builder.build();
      WordPairs pairs = new WordPairs(words, Workers.callerOnly());
      return new Text(words, pairs, TypoRule.learn(words, pairs, Workers.callerOnly()));
    }

    Map<String, Evidence> typos(TypoWeights weights, double threshold) throws IOException {
      TypoRule changed = rule.withWeights(weights).withThreshold(threshold);
      return new TypoVerdicts(words, pairs, changed, Workers.callerOnly()).sure();
    }
  }

  private final Labelled labelled;
  private final Text text;

  private FitTypoWeights(Labelled labelled) throws IOException {
    this.labelled = labelled;
    text = Text.of(labelled.terms());
  }

  /** Runs the fit. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    DataSets data = DataSets.fromArguments(args);
    String name = args.length > 1 ? args[1] : ClusteringSpeed.LINUX;
    FitTypoWeights fitter = new FitTypoWeights(Labelled.ofTypos(data.rows(name)));
    TypoWeights fitted = fitter.fit();
    Table.start("Weight", "In use", "Fitted");
    double[] inUse = valuesOf(TypoWeights.DEFAULT);
    double[] found = valuesOf(fitted);
    for (int i = 0; i < inUse.length; i++) {
      System.out.printf(
          Locale.ROOT, "| %s | %.2f | %.2f |%n", WEIGHTS.get(i).getName(), inUse[i], found[i]);
    }
    if (!fitted.hasUsualSigns()) {
      throw new IllegalStateException(
          "a weight has a sign that the rule cannot use; label more words");
    }
    Text surnames = Text.of(Labelled.counted(data.rows(ClusteringSpeed.SURNAMES), 1));
    Table.start(
        "Weights",
        "Threshold",
        "Fitted half: P / R / F1",
        "Held-out half: P / R / F1",
        "Clean surnames taken for typos");
    fitter.printScores("In use", TypoWeights.DEFAULT, TypoRule.DEFAULT_THRESHOLD, surnames);
    fitter.printScores("Fitted", fitted, fitter.thresholdOf(fitted), surnames);
  }

  private TypoWeights fit() throws ReflectiveOperationException {
    // Evidence is linear in the weights, so a weight of 1 among zeros reads out its own feature.
    List<TypoWeights> units = new ArrayList<>();
    for (int weight : FITTED) {
      double[] unit = new double[WEIGHTS.size()];
      unit[weight] = 1;
      units.add(weightsOf(unit));
    }
    LogisticRegression regression = new LogisticRegression(FITTED.length);
    for (Clues clues : examples()) {
      regression.add(
          units.stream().mapToDouble(unit -> unit.weigh(clues).total()).toArray(),
          classOf(clues.word()).equals(classOf(clues.centre().term())));
    }
    double[] coefficients = regression.fit();
    double[] values = new double[WEIGHTS.size()];
    for (int i = 0; i < FITTED.length; i++) {
      values[FITTED[i]] = coefficients[i];
    }
    double letter = weightsOf(values).letter();
    double[] scaled = valuesOf(TypoWeights.DEFAULT);
    Arrays.stream(FITTED).forEach(weight -> scaled[weight] = values[weight] / letter);
    return weightsOf(scaled);
  }

  /** The pairs of labelled words whose rarer word is not held out. */
  private List<Clues> examples() {
    List<Clues> examples = new ArrayList<>();
    for (int ord = 0; ord < text.words.size(); ord++) {
      String word = text.words.term(ord);
      if (!classOf(word).isEmpty() && !Labelled.isHeldOut(classOf(word))) {
        text
            .rule
            .centres(
                word, text.words.count(ord), text.pairs.around(ord, 0), Double.NEGATIVE_INFINITY)
            .stream()
            .filter(evidence -> !classOf(evidence.centre().term()).isEmpty())
            .forEach(evidence -> examples.add(evidence.clues()));
      }
    }
    return examples;
  }

  private String classOf(String word) {
    return labelled.classes().getOrDefault(word, "");
  }

  private double thresholdOf(TypoWeights weights) throws IOException {
    double wanted = score(TypoWeights.DEFAULT, TypoRule.DEFAULT_THRESHOLD, false).precision();
    // Precision rises with the threshold, so this is a binary search.
    int low = 0;
    int high = (int) (4 * TypoRule.DEFAULT_THRESHOLD / THRESHOLD_STEP);
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (score(weights, middle * THRESHOLD_STEP, false).precision() >= wanted) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low * THRESHOLD_STEP;
  }

  private Labelled.Score score(TypoWeights weights, double threshold, boolean heldOut)
      throws IOException {
    Map<String, List<String>> groups = new HashMap<>();
    for (Evidence typo : text.typos(weights, threshold).values()) {
      List<String> group =
          groups.computeIfAbsent(typo.centre().term(), centre -> new ArrayList<>(List.of(centre)));
      group.add(typo.word());
      groups.put(typo.word(), group);
    }
    return labelled.score(
        labelled.pairs(term -> groups.getOrDefault(term, List.of())),
        name -> Labelled.isHeldOut(name) == heldOut);
  }

  private void printScores(String title, TypoWeights weights, double threshold, Text clean)
      throws IOException {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f | %s | %s | %d |%n",
        title,
        threshold,
        score(weights, threshold, false),
        score(weights, threshold, true),
        clean.typos(weights, threshold).size());
  }

  private static double[] valuesOf(TypoWeights weights) throws ReflectiveOperationException {
    double[] values = new double[WEIGHTS.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (double) WEIGHTS.get(i).getAccessor().invoke(weights);
    }
    return values;
  }

  private static TypoWeights weightsOf(double[] values) throws ReflectiveOperationException {
    Class<?>[] types = WEIGHTS.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
    return TypoWeights.class
        .getConstructor(types)
        .newInstance(Arrays.stream(values).boxed().toArray());
  }
}
