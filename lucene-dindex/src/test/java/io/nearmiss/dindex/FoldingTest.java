package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FoldingTest {
  private static final Folding CASE = Folding.NONE.ignoringCase();
  private static final Folding ACCENTS = Folding.NONE.ignoringAccents();
  private static final Folding PUNCTUATION = Folding.NONE.ignoringPunctuation();
  private static final List<Folding> FOLDINGS =
      IntStream.range(1, 8)
          .mapToObj(bits -> Folding.of((bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0))
          .toList();
  private static final String ASCII = "aBiI15 \t.,-#%$'(+`";
  private static final String MIXED = ASCII + "İıßẞéłйЁςǅﬁℂﾀﾞك–−²٣\u0301\u0306\u0307\u200b\u00a0😀";

  @ParameterizedTest
  @ValueSource(ints = {0x200B, 0xFEFF, 0xAD, 0x200E, 0x2060, 0xFE0F, 0xE0100})
  void everyFoldingRemovesInvisibleCharacters(int invisible) {
    String text = "Har" + Character.toString(invisible) + "bour Books";
    FOLDINGS.forEach(folding -> assertEquals(folding.fold("Harbour Books"), folding.fold(text)));
    assertEquals(text, Folding.NONE.fold(text));
  }

  @ParameterizedTest
  @CsvSource({
    "Kırıkkale, kirikkale",
    "KIRIKKALE, kirikkale",
    "İstanbul, istanbul",
    "i̇stanbul, istanbul",
    "STRAẞE, strasse",
    "Straße, strasse",
    "ΟΔΌΣ, οδόσ",
    "οδός, οδόσ",
    "Émile-Zola, émile-zola"
  })
  void caseGoesInAnyLanguage(String text, String folded) {
    assertEquals(folded, CASE.fold(text));
  }

  @ParameterizedTest
  @CsvSource({
    "Łódź, Lodz",
    "Ærø, AEro",
    "Nguyễn, Nguyen",
    "Αθήνα, Αθηνα",
    "ёлка, елка",
    "за́мок, замок",
    "ﾔﾏﾀﾞﾃﾞﾝｷ, ヤマダデンキ",
    "ＡＢ－１２, AB-12",
    "ﬁn, fin",
    "کیک یزدی, كيك يزدي",
    "كـــتاب, كتاب",
    "أَحْمَد, احمد",
    "שָׁלוֹם, שלום",
    "١٢٣, 123"
  })
  void accentsAndLetterFormsGo(String text, String folded) {
    assertEquals(folded, ACCENTS.fold(text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "O'Mahony,  S.|OMahony S",
        "O´Brien|OBrien",
        "KT-4410|KT4410",
        "No.5|No5",
        "Apt #5|Apt 5",
        "«Oslo» – Bergen|Oslo Bergen",
        "wait...5|wait5",
        "(−5)|-5",
        "10–12|10-12",
        "f(-.5)|f -.5",
        "1, 2|1 2",
        "C#.|C#",
        "\"Room 5\"|Room 5",
        "80's|80s",
        "5’ x 3″|5' x 3\"",
        "pre- and post|pre and post",
        "?!|~~"
      })
  void merePunctuationGoes(String text, String folded) {
    assertEquals(folded, PUNCTUATION.fold(text));
  }

  @ParameterizedTest
  @CsvSource({
    "мой, мои",
    "バス, パス",
    "バス, ハス",
    "कुल, कल",
    "ป่า, ปา",
    "a ≠ b, a = b",
    "10², 102",
    "1.5 mg, 15 mg",
    ".5 mg, 5 mg",
    "-5, 5",
    "-$5, $5",
    "1/2, 12",
    "5%, 5",
    "C#, C",
    "C++, C",
    "A-, A",
    "AB- blood, AB blood",
    "A*, A",
    ".NET, NET",
    "5' pipe, 5\" pipe",
    "5″ pipe, 5 pipe"
  })
  void whatCarriesMeaningStaysUnderEveryFolding(String one, String other) {
    FOLDINGS.forEach(folding -> assertNotEquals(folding.fold(one), folding.fold(other)));
  }

  @Test
  void theTagsOfAFlagStay() {
    String flag = "🏴" + Character.toString(0xE0067) + Character.toString(0xE007F);
    assertEquals(flag, Folding.ALL.fold(flag));
  }

  @Test
  void theShortcutForAsciiGivesWhatTheFullRulesGive() {
    forRandomTexts(
        ASCII, (folding, text) -> assertEquals(folding.fold("\u200b" + text), folding.fold(text)));
  }

  @Test
  void aFoldedTextFoldsToItself() {
    forRandomTexts(
        MIXED,
        (folding, text) ->
            assertEquals(folding.fold(text), folding.fold(folding.fold(text)), folding + text));
  }

  @Test
  void everyCharacterFoldsAsItsOtherCasesAndItsDecompositionDo() {
    for (int codePoint = 0; codePoint < 0x1F000; codePoint++) {
      String text = Character.toString(codePoint);
      for (Folding folding : List.of(CASE, CASE.ignoringAccents())) {
        String folded = folding.fold(text);
        assertEquals(folded, folding.fold(folded), text);
        assertEquals(folded, folding.fold(text.toUpperCase(Locale.ROOT)), text);
        assertEquals(folded, folding.fold(text.toLowerCase(Locale.ROOT)), text);
        assertEquals(folded, folding.fold(Normalizer.normalize(text, Normalizer.Form.NFD)), text);
      }
    }
  }

  @Test
  void aFoldedQueryFindsWhatTheAnalyzerIndexed() throws IOException {
    try (Analyzer analyzer = Folding.ALL.analyzer();
        var writer = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig(analyzer))) {
      writer.addDocument(List.of(new TextField("city", "St. Pölten", Field.Store.NO)));
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        var query = DIndexQuery.within("city", Folding.ALL.fold("ST POLTEN"), 0);
        assertEquals(1, new IndexSearcher(reader).count(query));
      }
      assertEquals("st polten", analyzer.normalize("city", "St. Pölten").utf8ToString());
    }
  }

  @Test
  void anAnalyzerCanNameTheFilter() throws IOException {
    var builder = CustomAnalyzer.builder().withTokenizer("keyword");
    try (Analyzer analyzer =
        builder.addTokenFilter("nearmissFolding", "ignoreCase", "false").build()) {
      assertEquals("St Polten", analyzer.normalize("city", "St. Pölten").utf8ToString());
    }
    assertThrows(
        IllegalArgumentException.class, () -> builder.addTokenFilter("nearmissFolding", "a", "b"));
  }

  private static void forRandomTexts(String alphabet, BiConsumer<Folding, String> check) {
    int[] symbols = alphabet.codePoints().toArray();
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      int[] text =
          random.ints(random.nextInt(8), 0, symbols.length).map(at -> symbols[at]).toArray();
      FOLDINGS.forEach(folding -> check.accept(folding, new String(text, 0, text.length)));
    }
  }
}
