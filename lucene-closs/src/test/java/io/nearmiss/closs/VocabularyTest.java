package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.closs.internal.terms.TermTable;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class VocabularyTest {
  @Test
  void termsOfAnyScriptAreSummedAndInCodePointOrder() {
    int[] alphabet = {0, 'a', 'b', '~', 0x7F, 0xE9, 0xFFFD, 0x1F600};
    Random random = new Random(3);
    Map<String, Long> expected = new TreeMap<>(TermTable.ORDER);
    Vocabulary.Builder builder = Vocabulary.builder();
    for (int i = 0; i < 5000; i++) {
      StringBuilder term = new StringBuilder("a".repeat(random.nextInt(11)));
      random
          .ints(1 + random.nextInt(3), 0, alphabet.length)
          .forEach(at -> term.appendCodePoint(alphabet[at]));
      expected.merge(term.toString(), 2L, Long::sum);
      builder.add(term.toString(), 2);
    }
    Vocabulary terms = builder.build();
    assertEquals(List.copyOf(expected.keySet()), terms.table.terms());
    assertEquals(List.copyOf(expected.values()), terms.table.counts().boxed().toList());
  }
}
