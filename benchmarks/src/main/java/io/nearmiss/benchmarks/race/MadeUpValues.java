package io.nearmiss.benchmarks.race;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** Shapes of input that the data sets lack, the same on every run. */
final class MadeUpValues {
  private static final int CHINESE_CHARACTERS = 5000;

  private MadeUpValues() {}

  /** Texts of Chinese characters, whose frequencies follow Zipf's law. */
  static List<String> chinese(int count, int shortest, int longest) {
    return distinct(
        count,
        random -> {
          StringBuilder text = new StringBuilder();
          for (int left = random.nextInt(shortest, longest + 1); left > 0; left--) {
            text.appendCodePoint('一' + (int) Math.pow(CHINESE_CHARACTERS, random.nextDouble()));
          }
          return text.toString();
        });
  }

  /** Reads of 100 bases. */
  static List<String> dna(int count) {
    return distinct(
        count,
        random -> {
          StringBuilder read = new StringBuilder();
          random.ints(100, 0, 4).forEach(base -> read.append("ACGT".charAt(base)));
          return read.toString();
        });
  }

  /** Addresses on one site, which share a long prefix. */
  static List<String> urls(int count, List<String> words) {
    return distinct(
        count,
        random ->
            "https://www.shop.example/products/%s/%s-%d"
                .formatted(
                    words.get(random.nextInt(50)),
                    words.get(random.nextInt(20_000)),
                    random.nextInt(1000)));
  }

  private static List<String> distinct(int count, Function<Random, String> maker) {
    Random random = new Random(1);
    return Stream.generate(() -> maker.apply(random)).distinct().limit(count).toList();
  }
}
