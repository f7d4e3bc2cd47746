package io.nearmiss.benchmarks.quality;

import io.nearmiss.closs.Vocabulary;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * OpenRefine's default method, written anew: values are one if they have the same set of words,
 * without case, accents and punctuation.
 */
final class Fingerprints {
  private static final Pattern DROPPED = Pattern.compile("[\\p{Punct}\\p{P}\\p{M}]");
  private static final Pattern SPACES = Pattern.compile("\\s+");

  private Fingerprints() {}

  /** Gives for each value the most frequent one with its fingerprint. */
  static UnaryOperator<String> cleaner(Vocabulary values) {
    Map<String, String> best = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      best.merge(
          of(values.term(i)),
          values.term(i),
          (first, next) -> values.count(next) > values.count(first) ? next : first);
    }
    return value -> best.getOrDefault(of(value), value);
  }

  private static String of(String value) {
    String decomposed = Normalizer.normalize(value.toLowerCase(Locale.ROOT), Normalizer.Form.NFKD);
    return Arrays.stream(SPACES.split(DROPPED.matcher(decomposed).replaceAll("").strip(), -1))
        .distinct()
        .sorted()
        .collect(Collectors.joining(" "));
  }
}
