package io.nearmiss.benchmarks.http;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Texts that are costly to look for among some sentences. */
public record RandomTexts(List<String> sentences, Random random) {
  /** The commonest letters of the sentences, so that many terms are near. */
  public String letters(int count) {
    StringBuilder word = new StringBuilder();
    random.ints(count, 0, 12).forEach(letter -> word.append("aeoilnstvkdm".charAt(letter)));
    return word.toString();
  }

  /** Such words, up to a length. */
  public String words(int letters, int length) {
    return upTo(length, () -> letters(letters));
  }

  /** Sentences, up to a length. */
  public String prose(int length) {
    return upTo(length, () -> sentences.get(random.nextInt(sentences.size())));
  }

  private static String upTo(int length, Supplier<String> part) {
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      text.append(part.get()).append(' ');
    }
    return text.substring(0, length).strip();
  }
}
