package io.nearmiss.closs.internal.suggestions;

import io.nearmiss.closs.internal.terms.NumbersInLetters;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The numbers of a value, in digits and in letters, and its signs as in {@code C#}. A value may
 * leave out another's numbers, but not have different ones.
 */
record Numbers(Set<String> inDigits, List<String> inLetters, List<String> signs) {
  private static final Pattern NUMBER = Pattern.compile("(?:(?<!\\S)[-.])?\\p{Nd}[-.,/\\p{Nd}]*+");
  private static final Pattern SIGN = Pattern.compile("[#+]");

  static Numbers of(String bare) {
    return new Numbers(
        Set.copyOf(found(NUMBER, bare)), NumbersInLetters.in(bare), found(SIGN, bare));
  }

  private static List<String> found(Pattern pattern, String bare) {
    return pattern.matcher(bare).results().map(MatchResult::group).toList();
  }

  boolean agreeWith(Numbers other) {
    return signs.equals(other.signs)
        && (inDigits.containsAll(other.inDigits) || other.inDigits.containsAll(inDigits))
        && (inLetters.isEmpty() || other.inLetters.isEmpty() || inLetters.equals(other.inLetters));
  }

  /** All that this and another say, if they agree. */
  Numbers with(Numbers other) {
    return new Numbers(
        other.inDigits.size() > inDigits.size() ? other.inDigits : inDigits,
        inLetters.isEmpty() ? other.inLetters : inLetters,
        signs);
  }
}
