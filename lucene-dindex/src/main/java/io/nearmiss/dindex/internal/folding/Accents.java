package io.nearmiss.dindex.internal.folding;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeBlock;
import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.Set;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.ar.ArabicNormalizationFilter;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.fa.PersianNormalizationFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/**
 * Removes accents, and gives each letter and digit its plain form.
 *
 * <p>Whether a mark is an accent depends on the script. People leave marks out of Latin, Greek,
 * Hebrew and Arabic text and mean the same word. In Cyrillic, kana and the scripts of India and
 * Thailand, a letter without its mark is another letter.
 *
 * @lucene.internal
 */
public final class Accents {
  private static final CodePointMap PLAIN = new CodePointMap(Accents::plain);

  /** The blocks whose combining marks are accents or optional vowel points. */
  private static final Set<UnicodeBlock> OPTIONAL_MARKS =
      Set.of(
          UnicodeBlock.COMBINING_DIACRITICAL_MARKS,
          UnicodeBlock.COMBINING_DIACRITICAL_MARKS_EXTENDED,
          UnicodeBlock.COMBINING_DIACRITICAL_MARKS_SUPPLEMENT,
          UnicodeBlock.COMBINING_HALF_MARKS,
          UnicodeBlock.HEBREW,
          UnicodeBlock.ARABIC,
          UnicodeBlock.SYRIAC);

  /** Russian usually leaves out the dots of ё, and the grave only marks stress. */
  private static final String ACCENTED_CYRILLIC = "ёЁѐЀѝЍ";

  /** The most characters that {@link ASCIIFoldingFilter#foldToASCII} makes of one. */
  private static final int LONGEST_ASCII_FORM = 4;

  private Accents() {}

  /** Takes a text in NFC. The result may no longer be in it. */
  public static String remove(String text) {
    return PLAIN.apply(text);
  }

  private static String plain(int codePoint) {
    StringBuilder plain = new StringBuilder();
    usualForm(codePoint).codePoints().forEach(part -> plain.append(withoutAccent(part)));
    return plain.toString();
  }

  /**
   * Undoes widths and ligatures. NFKC of everything would also make 10² into 102, and ™ into TM.
   */
  private static String usualForm(int codePoint) {
    String text = Character.toString(codePoint);
    boolean hasForms =
        Character.isAlphabetic(codePoint)
            || Character.isSpaceChar(codePoint)
            || UnicodeBlock.HALFWIDTH_AND_FULLWIDTH_FORMS.equals(UnicodeBlock.of(codePoint));
    return hasForms ? Normalizer.normalize(text, Normalizer.Form.NFKC) : text;
  }

  private static String withoutAccent(int codePoint) {
    String text = Character.toString(codePoint);
    if (Character.isDigit(codePoint)) {
      return String.valueOf(Character.digit(codePoint, 10));
    }
    if (Character.getType(codePoint) == Character.NON_SPACING_MARK) {
      return OPTIONAL_MARKS.contains(UnicodeBlock.of(codePoint)) ? "" : text;
    }
    if (!Character.isLetter(codePoint)) {
      return text;
    }
    // The tatweel, which only stretches a word, is in the Arabic block but in no script.
    if (UnicodeBlock.ARABIC.equals(UnicodeBlock.of(codePoint))) {
      return inUsualArabic(baseLetter(text));
    }
    return switch (UnicodeScript.of(codePoint)) {
      case LATIN -> inAscii(baseLetter(text));
      case GREEK -> baseLetter(text);
      case CYRILLIC -> ACCENTED_CYRILLIC.contains(text) ? baseLetter(text) : text;
      default -> text;
    };
  }

  private static String baseLetter(String letter) {
    return Character.toString(Normalizer.normalize(letter, Normalizer.Form.NFD).codePointAt(0));
  }

  /** Unicode gives no base for letters such as ø, ł and æ. */
  private static String inAscii(String letter) {
    char[] ascii = new char[LONGEST_ASCII_FORM * letter.length()];
    int length = ASCIIFoldingFilter.foldToASCII(letter.toCharArray(), 0, ascii, 0, letter.length());
    return new String(ascii, 0, length);
  }

  private static String inUsualArabic(String letter) {
    Tokenizer whole = new KeywordTokenizer();
    whole.setReader(new StringReader(letter));
    try (TokenStream usual = new PersianNormalizationFilter(new ArabicNormalizationFilter(whole))) {
      CharTermAttribute term = usual.addAttribute(CharTermAttribute.class);
      usual.reset();
      return usual.incrementToken() ? term.toString() : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
