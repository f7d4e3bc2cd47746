package io.nearmiss.dindex;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded strings over one alphabet, and misspellings of them. */
public final class RandomText {
  private static final List<int[]> ALPHABETS =
      List.of(
          "ab".codePoints().toArray(),
          "ACGT".codePoints().toArray(),
          "abcdefghijklmnopqrstuvwxyz".codePoints().toArray(),
          "aeiou   kstnrlčřžáí😀𝔸ﬁ".codePoints().toArray(),
          IntStream.range(0x0E01, 0x0E3B).toArray(),
          IntStream.range(0x4E00, 0x4E00 + 700).toArray());

  private final Random random;
  private final int[] alphabet;

  public RandomText(Random random) {
    this(random, ALPHABETS.get(random.nextInt(ALPHABETS.size())));
  }

  public RandomText(Random random, int[] alphabet) {
    this.random = random;
    this.alphabet = alphabet.clone();
  }

  /** A generator whose first few seeds are not alike, as those of {@link Random} are. */
  public static Random seeded(long seed) {
    return new Random((seed * 0x9E3779B97F4A7C15L) >>> 7);
  }

  int symbol() {
    return alphabet[random.nextInt(1 + random.nextInt(alphabet.length))];
  }

  public String text(int shortest, int longest) {
    int[] symbols =
        IntStream.generate(this::symbol).limit(random.nextInt(shortest, longest + 1)).toArray();
    return new String(symbols, 0, symbols.length);
  }

  /** Fresh strings and misspellings of them, so that every radius has matches. */
  List<String> family(int count, int shortest, int longest) {
    List<String> all = new ArrayList<>();
    String shared = random.nextInt(5) == 0 ? text(shortest / 2, shortest / 2) : "";
    int used = shared.codePointCount(0, shared.length());
    while (all.size() < count) {
      all.add(
          all.isEmpty() || random.nextInt(3) == 0
              ? shared + text(shortest - used, longest - used)
              : edit(pick(all), random.nextInt(4)));
    }
    return all;
  }

  String pick(List<String> texts) {
    return texts.get(random.nextInt(texts.size()));
  }

  public String edit(String text, int edits) {
    List<Integer> symbols = new ArrayList<>(text.codePoints().boxed().toList());
    for (int i = 0; i < edits; i++) {
      int symbol = random.nextInt(20) == 0 ? '§' : symbol();
      int at = symbols.isEmpty() ? 0 : random.nextInt(symbols.size());
      switch (symbols.isEmpty() ? 0 : random.nextInt(4)) {
        case 0 -> symbols.add(random.nextInt(symbols.size() + 1), symbol);
        case 1 -> symbols.remove(at);
        case 2 -> symbols.set(at, symbol);
        default -> symbols.add(Math.max(0, at - 1), symbols.remove(at));
      }
    }
    return new String(symbols.stream().mapToInt(Integer::intValue).toArray(), 0, symbols.size());
  }
}
