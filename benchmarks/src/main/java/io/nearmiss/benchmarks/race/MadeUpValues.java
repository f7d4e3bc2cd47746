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

  private static List<String> distinct(int count, Function<Random, String> maker) {
    Random random = new Random(1);
    return Stream.generate(() -> maker.apply(random)).distinct().limit(count).toList();
  }
}
