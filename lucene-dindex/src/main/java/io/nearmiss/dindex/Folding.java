package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.folding.Accents;
import io.nearmiss.dindex.internal.folding.Invisibles;
import io.nearmiss.dindex.internal.folding.LetterCase;
import io.nearmiss.dindex.internal.folding.Punctuation;
import java.io.IOException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.jspecify.annotations.Nullable;

/**
 * Differences between spellings that should cost nothing: letter case, accents and punctuation. To
 * <em>fold</em> a text is to remove them, so that spellings which differ in nothing else become
 * equal. Fold values as they are indexed and queries as they are asked, with the same folding.
 *
 * <pre>{@code
 * Folding folding = Folding.NONE.ignoringCase().ignoringAccents();
 * IndexWriterConfig config = new IndexWriterConfig(folding.analyzer());
 * Query query = DIndexQuery.within("city", folding.fold("ŁÓDŹ"), 1);
 * }</pre>
 *
 * <p>Every folding but {@link #NONE} also removes invisible characters, such as zero-width spaces
 * and soft hyphens, and gives its result in NFC. Folding a folded text changes nothing.
 *
 * <p>Instances are immutable and thread-safe.
 */
public final class Folding {
  /** Leaves text exactly as it is. */
  public static final Folding NONE = new Folding(false, false, false);

  /** Ignores case, accents and punctuation. */
  public static final Folding ALL = new Folding(true, true, true);

  private final boolean letterCase;
  private final boolean accents;
  private final boolean punctuation;

  private Folding(boolean letterCase, boolean accents, boolean punctuation) {
    this.letterCase = letterCase;
    this.accents = accents;
    this.punctuation = punctuation;
  }

  /** The folding that ignores each kind of difference for which it is given true. */
  public static Folding of(boolean letterCase, boolean accents, boolean punctuation) {
    return new Folding(letterCase, accents, punctuation);
  }

  /**
   * Also ignores letter case, in any language: {@code STRAẞE} and {@code Straße} become {@code
   * strasse}, and the Turkish {@code ı} and {@code İ} become {@code i}.
   */
  public Folding ignoringCase() {
    return new Folding(true, accents, punctuation);
  }

  /**
   * Also ignores accents, and the forms that one letter or digit can take: {@code Łódź} becomes
   * {@code Lodz}. The forms are widths, ligatures, Arabic and Persian variants, and the digits of
   * other scripts. Hebrew and Arabic vowel points go too. Marks that make another letter stay, as
   * in the Cyrillic {@code й}, in kana, and in the scripts of India and Thailand.
   */
  public Folding ignoringAccents() {
    return new Folding(letterCase, true, punctuation);
  }

  /**
   * Also ignores punctuation and spare spaces: {@code O'Mahony, S.} becomes {@code OMahony S}.
   * Punctuation that carries meaning stays, as in {@code 1.5}, {@code 1/2}, {@code -5}, {@code 5%},
   * {@code C#} and {@code A-}, and so do symbols such as {@code +} and {@code $}.
   */
  public Folding ignoringPunctuation() {
    return new Folding(letterCase, accents, true);
  }

  /** Whether letter case is ignored. */
  public boolean ignoresCase() {
    return letterCase;
  }

  /** Whether accents and letter forms are ignored. */
  public boolean ignoresAccents() {
    return accents;
  }

  /** Whether punctuation is ignored. */
  public boolean ignoresPunctuation() {
    return punctuation;
  }

  /** A text without what this ignores. It may be empty, or longer than the text. */
  public String fold(String text) {
    if (!letterCase && !accents && !punctuation) {
      return text;
    }
    if (isAscii(text)) {
      String folded = letterCase ? text.toLowerCase(Locale.ROOT) : text;
      return punctuation ? Punctuation.remove(folded) : folded;
    }
    String folded = foldLetters(Invisibles.remove(text));
    String bare = punctuation ? Punctuation.remove(folded) : folded;
    // Where punctuation stood between a letter and a combining mark, the two now meet.
    return bare.equals(folded) ? folded : foldLetters(bare);
  }

  private String foldLetters(String text) {
    String folded = composed(text);
    if (letterCase) {
      folded = composed(LetterCase.remove(folded));
    }
    if (accents) {
      folded = Accents.remove(folded);
      // The plain form of a letter without case, such as ℂ, may be a capital.
      folded = composed(letterCase ? LetterCase.remove(folded) : folded);
    }
    return folded;
  }

  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }

  /** Folds each token of a stream, for use in an analyzer. A token may become empty. */
  public TokenStream filter(TokenStream tokens) {
    return new FoldingFilter(tokens, this);
  }

  /** A new analyzer that indexes each whole value as one folded term. */
  public Analyzer analyzer() {
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        Tokenizer whole = new KeywordTokenizer();
        return new TokenStreamComponents(whole, filter(whole));
      }

      @Override
      protected TokenStream normalize(String field, TokenStream text) {
        return filter(text);
      }
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Folding that
        && letterCase == that.letterCase
        && accents == that.accents
        && punctuation == that.punctuation;
  }

  @Override
  public int hashCode() {
    return (letterCase ? 1 : 0) | (accents ? 2 : 0) | (punctuation ? 4 : 0);
  }

  @Override
  public String toString() {
    StringJoiner ignored = new StringJoiner(", ", "Folding(", ")");
    if (letterCase) {
      ignored.add("case");
    }
    if (accents) {
      ignored.add("accents");
    }
    if (punctuation) {
      ignored.add("punctuation");
    }
    return ignored.toString();
  }

  private static final class FoldingFilter extends TokenFilter {
    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final Folding folding;

    FoldingFilter(TokenStream tokens, Folding folding) {
      super(tokens);
      this.folding = folding;
    }

    @Override
    public boolean incrementToken() throws IOException {
      if (!input.incrementToken()) {
        return false;
      }
      String folded = folding.fold(term.toString());
      term.setEmpty().append(folded);
      return true;
    }
  }
}
