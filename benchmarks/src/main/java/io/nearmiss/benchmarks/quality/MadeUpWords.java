package io.nearmiss.benchmarks.quality;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Vocabularies of any size that look like a real one: each letter follows the two before it as in
 * the sample, counts follow Zipf's law with half of all terms occurring once, and a tenth of the
 * terms are typos of frequent ones.
 */
public final class MadeUpWords {
  private static final String START = "^^";
  private static final char END = '$';

  private final Map<String, StringBuilder> followers = new HashMap<>();

  private MadeUpWords(List<String> sample) {
    for (String word : sample) {
      String padded = START + word + END;
      for (int i = 2; i < padded.length(); i++) {
        followers
            .computeIfAbsent(padded.substring(i - 2, i), absent -> new StringBuilder())
            .append(padded.charAt(i));
      }
    }
  }

  /** Words like those of the Linux comments. */
  public static MadeUpWords likeLinuxComments(DataSets data) throws IOException {
    return new MadeUpWords(data.values(ClusteringSpeed.LINUX));
  }

  /** So many terms, the same ones on every run. */
  public Vocabulary vocabulary(int size) {
    Random random = new Random(size);
    Set<String> seen = new HashSet<>();
    List<String> byRank = new ArrayList<>();
    Vocabulary.Builder terms = Vocabulary.builder();
    while (byRank.size() < size) {
      boolean typo = byRank.size() >= size - size / 10;
      String word =
          typo
              ? PaperExperiments.edit(
                  byRank.get((int) Math.pow(size / 2.0, random.nextDouble())), random)
              : word(random);
      if (!word.isEmpty() && seen.add(word)) {
        byRank.add(word);
        terms.add(word, size / byRank.size());
      }
    }
    return terms.build();
  }

  private String word(Random random) {
    StringBuilder word = new StringBuilder(START);
    while (word.charAt(word.length() - 1) != END) {
      StringBuilder next = followers.getOrDefault(word.substring(word.length() - 2), word);
      word.append(next.charAt(random.nextInt(next.length())));
    }
    return word.substring(START.length(), word.length() - 1);
  }
}
