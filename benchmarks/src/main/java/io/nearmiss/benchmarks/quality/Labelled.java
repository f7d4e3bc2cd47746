package io.nearmiss.benchmarks.quality;

import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.CRC32;

/**
 * Counted terms, some of which have a known class. A grouping is scored over the unordered pairs of
 * those: precision is the share of its pairs that are in one class, and recall the share of the
 * pairs in one class that it has.
 */
record Labelled(Vocabulary terms, Map<String, String> classes) {
  record Score(double precision, double recall) {
    @Override
    public String toString() {
      double f1 = precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
      return String.format(Locale.ROOT, "%.3f / %.3f / %.3f", precision, recall, f1);
    }
  }

  /** Rows of term, count and label: a typo's correction, = for a real word, or ? for unknown. */
  static Labelled ofTypos(List<List<String>> rows) {
    Map<String, String> classes = new HashMap<>();
    for (List<String> row : rows) {
      if (!row.get(2).equals("?")) {
        classes.put(row.get(0), row.get(2).equals("=") ? row.get(0) : row.get(2));
      }
    }
    Vocabulary terms = counted(rows, 1);
    for (String correction : Set.copyOf(classes.values())) {
      if (terms.count(correction) > 0) {
        classes.put(correction, correction);
      }
    }
    return new Labelled(terms, classes);
  }

  /** Rows of term, class and count. */
  static Labelled ofClasses(List<List<String>> rows) {
    Map<String, String> classes = new HashMap<>();
    rows.forEach(row -> classes.put(row.get(0), row.get(1)));
    return new Labelled(counted(rows, 2), classes);
  }

  static Vocabulary counted(List<List<String>> rows, int countColumn) {
    Vocabulary.Builder terms = Vocabulary.builder();
    rows.forEach(row -> terms.add(row.get(0), Long.parseLong(row.get(countColumn))));
    return terms.build();
  }

  /** The half of all classes that the guarded method's weights were not fitted to. */
  static boolean isHeldOut(String name) {
    CRC32 checksum = new CRC32();
    checksum.update(name.getBytes(StandardCharsets.UTF_8));
    return checksum.getValue() % 2 == 1;
  }

  /** The pairs of labelled terms that a grouping has, each with its lesser term first. */
  Set<List<String>> pairs(Grouping grouping) throws IOException {
    Set<List<String>> pairs = new HashSet<>();
    for (String term : classes.keySet()) {
      for (String mate : grouping.matesOf(term)) {
        if (!mate.equals(term) && classes.containsKey(mate)) {
          pairs.add(term.compareTo(mate) < 0 ? List.of(term, mate) : List.of(mate, term));
        }
      }
    }
    return pairs;
  }

  /** Scores some classes. A wrong pair counts half for the class of each of its terms. */
  Score score(Set<List<String>> pairs, Predicate<String> scoredClass) {
    double found = 0;
    double right = 0;
    for (List<String> pair : pairs) {
      List<String> names = pair.stream().map(term -> classes.getOrDefault(term, "")).toList();
      double weight = names.stream().filter(scoredClass).count() / 2.0;
      found += weight;
      right += names.get(0).equals(names.get(1)) ? weight : 0;
    }
    Map<String, Integer> sizes = new HashMap<>();
    classes.values().stream()
        .filter(scoredClass)
        .forEach(name -> sizes.merge(name, 1, Integer::sum));
    double wanted = sizes.values().stream().mapToDouble(size -> size * (size - 1.0) / 2).sum();
    return new Score(found == 0 ? 1 : right / found, right / wanted);
  }

  Score score(Grouping grouping) throws IOException {
    return score(pairs(grouping), name -> true);
  }
}
