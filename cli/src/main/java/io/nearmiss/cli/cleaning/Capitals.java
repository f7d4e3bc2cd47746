package io.nearmiss.cli.cleaning;

import io.nearmiss.closs.Spelling;
import io.nearmiss.dindex.Folding;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Gives a corrected word the capitals of the word that it replaces. Lower case cannot simply be
 * undone: {@code i} may have been {@code I} or {@code İ}, and a capital may stand inside a word. So
 * the letters that were typed keep their form, and new ones take theirs from the rest of the text.
 */
public final class Capitals {
  private static final Folding CASE = Folding.NONE.ignoringCase();

  /** For each word with an i, how often the text writes it in each way that has a capital. */
  private final Map<String, Map<String, Long>> written = new HashMap<>();

  /** Notes how a text writes its words, which come in its order and in lower case. */
  public void learn(String text, List<String> words) {
    for (WordInText word : WordInText.locate(text, words)) {
      if (word.lower().indexOf('i') >= 0 && !word.typed().equals(word.lower())) {
        written
            .computeIfAbsent(word.lower(), k -> new HashMap<>(2))
            .merge(word.typed(), 1L, Long::sum);
      }
    }
  }

  /** The correction of a typed word, in its capitals. */
  String restore(String typed, String correction) {
    if (!correction.equals(correction.toLowerCase(Locale.ROOT))) {
      // A decision has spelt it with capitals of its own.
      return isAllCapitals(typed) ? correction.toUpperCase(Locale.ROOT) : correction;
    }
    // STRASSE is right as it stands, even where the text mostly has straße.
    if (CASE.fold(typed).equals(CASE.fold(correction)) && Spelling.tidy(typed).equals(typed)) {
      return typed;
    }
    int[] old = typed.codePoints().toArray();
    int[] letters = correction.codePoints().toArray();
    int[] usual = usualForm(correction, typed).codePoints().toArray();
    int most = Math.min(old.length, letters.length);
    int head = 0;
    while (head < most && isFormOf(old[head], letters[head])) {
      head++;
    }
    int tail = 0;
    while (head + tail < most
        && isFormOf(old[old.length - 1 - tail], letters[letters.length - 1 - tail])) {
      tail++;
    }
    StringBuilder word = new StringBuilder();
    for (int i = 0; i < letters.length; i++) {
      // Where the slip is at the start, the first capital belongs to the place and not the letter.
      int from = i < head ? i : i >= letters.length - tail ? i + old.length - letters.length : -1;
      if (from >= 0 && (from == 0) == (i == 0)) {
        word.appendCodePoint(old[from]);
      } else if (i == 0
          ? isCapital(old[0])
          : isAllCapitals(typed) || wasCapital(letters[i], old, head, tail)) {
        word.append(capital(letters[i], usual[i], typed, i == 0));
      } else {
        // Text in capitals gives a word no final sigma.
        word.appendCodePoint(letters[i] == 'σ' && i == letters.length - 1 ? 'ς' : letters[i]);
      }
    }
    return word.toString();
  }

  /** The commonest way to write a word with capitals, preferably with as many as were typed. */
  private String usualForm(String word, String typed) {
    Map<String, Long> forms = written.getOrDefault(word, Map.of());
    return forms.keySet().stream()
        .max(
            Comparator.comparing((String form) -> isAllCapitals(form) == isAllCapitals(typed))
                .thenComparing(form -> forms.getOrDefault(form, 0L))
                .thenComparing(Comparator.naturalOrder()))
        .orElse(word);
  }

  private static String capital(int letter, int usual, String typed, boolean isFirst) {
    if (isCapital(usual)) {
      return Character.toString(usual);
    } else if (letter == 'i' && typed.contains("İ")) {
      return "İ";
    }
    return isFirst && !isAllCapitals(typed)
        ? Character.toString(Character.toTitleCase(letter))
        : Character.toString(letter).toUpperCase(Locale.ROOT);
  }

  /** Whether a letter was moved within the slip, and was a capital there: the D of McoDnald. */
  private static boolean wasCapital(int letter, int[] old, int head, int tail) {
    for (int i = Math.max(1, head); i < old.length - tail; i++) {
      if (isCapital(old[i]) && isFormOf(old[i], letter)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isFormOf(int typed, int letter) {
    return Character.toLowerCase(typed) == letter || Character.toUpperCase(letter) == typed;
  }

  private static boolean isCapital(int letter) {
    return Character.toLowerCase(letter) != letter;
  }

  /** An ß is often kept among capitals. */
  private static boolean isAllCapitals(String word) {
    return word.codePoints().filter(Capitals::isCapital).count() > 1
        && word.codePoints().noneMatch(c -> Character.isLowerCase(c) && c != 'ß');
  }
}
