package io.nearmiss.dindex;

import io.nearmiss.sidecar.SidecarCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.codecs.Codec;

/** The fields of a fixture: seeded terms, just enough of them for each structure to be written. */
enum StructureSample {
  ONE_BYTE(DIndexSection.FASTEST),
  TWO_BYTES(DIndexSection.FASTEST),
  FOUR_BYTES(DIndexSection.FASTEST),
  DNA(DIndexSection.FASTEST),
  WITHOUT_PIECES(DIndexSection.WITHOUT_PIECES),
  PAPER(DIndexSection.PAPER),
  PAPER_TWO_BYTES(DIndexSection.PAPER),
  WORDS(DIndexSection.WORDS),
  BLOCKS(DIndexSection.FASTEST),
  LONG_TERMS(DIndexSection.FASTEST);

  private static final int TERMS_PER_SMALL_BLOCK = 40;

  /** Every character that parts words, and three that look as if they might. */
  private static final String SPACES =
      "\t\n\013\f\r\034\035\036\037 \u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
          + "\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000\u0085\u180E\u200B";

  @SuppressWarnings("ImmutableEnumChecker") // sections are immutable
  final DIndexSection section;

  StructureSample(DIndexSection section) {
    this.section = section;
  }

  static Codec codec() {
    SidecarCodec codec =
        new SidecarCodec(
            new SidecarCodec()
                .with(BLOCKS.name(), BLOCKS.section)
                .with(BLOCKS.name(), DIndexSection.WORDS)
                .withTermsPerBlock(TERMS_PER_SMALL_BLOCK));
    for (StructureSample sample : values()) {
      codec = sample == BLOCKS ? codec : codec.with(sample.name(), sample.section);
    }
    return codec;
  }

  /** One value for each document. Some values repeat. */
  List<String> generate() {
    Random random = RandomText.seeded(name().hashCode());
    // Each letter is a tenth rarer than the last, so that some lie near any threshold of rarity.
    Supplier<String> letter =
        () -> Character.toString('0' + (int) (-9.5 * StrictMath.log(1 - random.nextDouble())));
    Supplier<String> ideograph = () -> Character.toString(0x4E00 + random.nextInt(400));
    Supplier<String> emoji = () -> Character.toString(0x1F600 + random.nextInt(20));
    Supplier<String> base = () -> Character.toString("ACGT".charAt(random.nextInt(4)));
    Supplier<String> word = () -> "wörd" + random.nextInt(900) + " ";
    Values values = new Values(random);
    switch (this) {
      case ONE_BYTE ->
          values
              .add(letter, 0, 1)
              .add(letter, 3, 40)
              .add(letter, 5, 140)
              .add(letter, 7, 40)
              .add(letter, 12, 9)
              .add(letter, 13, 9)
              .add(letter, 31, 128)
              .add(letter, 32, 130)
              .add(letter, 80, 9)
              .add(letter, 300, 2);
      case TWO_BYTES -> values.add(ideograph, 4, 130).add(ideograph, 12, 9).add(ideograph, 32, 130);
      case FOUR_BYTES -> values.add(emoji, 4, 130).add(emoji, 16, 9).addCodePoints(1 << 16);
      case DNA -> values.add(base, 9, 130).add(base, 20, 40).add(base, 130, 12);
      case WITHOUT_PIECES -> values.add(letter, 6, 520).add(letter, 7, 5);
      case PAPER -> values.add(letter, 12, 150).add(letter, 300, 20);
      case PAPER_TWO_BYTES -> values.add(ideograph, 20, 60);
      case WORDS -> {
        values.add(word, 4, 130).add(word, 12, 20);
        SPACES.chars().forEach(space -> values.all.add("two" + (char) space + "words"));
      }
      case LONG_TERMS -> values.add(letter, 40, 30);
      case BLOCKS -> values.add(letter, 6, 100);
    }
    return values.all;
  }

  private static final class Values {
    private static final int LONGEST_RUN = 8000;

    final List<String> all = new ArrayList<>();
    private final Random random;

    Values(Random random) {
      this.random = random;
    }

    /** Adds distinct values of one length, half of them near the one before. */
    Values add(Supplier<String> symbol, int length, int count) {
      String[] symbols = {};
      for (int added = 0; added < count; ) {
        if (added == 0 || random.nextBoolean()) {
          symbols = Stream.generate(symbol).limit(length).toArray(String[]::new);
        } else {
          symbols[random.nextInt(length)] = symbol.get();
        }
        String value = String.join("", symbols);
        added += all.contains(value) ? 0 : 1;
        for (int copies = random.nextInt(8) == 0 ? 3 : 1; copies > 0; copies--) {
          all.add(value);
        }
      }
      return this;
    }

    /** Adds so many different code points, in a few long values. */
    void addCodePoints(int count) {
      for (int from = 0; from < count; from += LONGEST_RUN) {
        all.add(
            IntStream.range(from, Math.min(count, from + LONGEST_RUN))
                .mapToObj(i -> Character.toString(0x20000 + i))
                .collect(Collectors.joining()));
      }
    }
  }
}
