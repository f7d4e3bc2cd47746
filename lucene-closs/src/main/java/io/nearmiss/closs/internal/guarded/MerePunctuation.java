package io.nearmiss.closs.internal.guarded;

import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.Proposal;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.dindex.Folding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the values that differ only in punctuation that carries no meaning: {@code Acme, Inc.} and
 * {@code ACME INC}, or {@code Winston-Salem} and {@code Winston Salem}.
 *
 * <p>{@link Folding} knows what a number or a name such as {@code C#} needs. Beyond that, a lone
 * word keeps its punctuation, since {@code we'll} is not {@code well} and {@code .net} is not
 * {@code net}. So do links and paths.
 */
final class MerePunctuation {
  private static final Folding PUNCTUATION = Folding.NONE.ignoringPunctuation();

  /** Other marks between letters part words, but these are often just left out: O'Neil, N.V. */
  private static final Pattern JOINING =
      Pattern.compile("['’]|(?<=(?<!\\p{L})\\p{L})\\.(?=\\p{L}(?!\\p{L}))");

  /** What ends a sentence or an item of a list is no part of a word. */
  private static final Pattern CLOSING = Pattern.compile("(?<=\\p{L})[.,;]$");

  private MerePunctuation() {}

  /**
   * Proposes for each best spelling the most frequent of those that are equal to it but for that.
   */
  static List<Proposal> find(TermTable values, SpacingAndCase spellings, Workers workers)
      throws IOException {
    Map<String, Set<String>> groups = new LinkedHashMap<>();
    workers.forEachJobInOrder(
        "removing punctuation",
        values.size(),
        (worker, ord) -> {
          String caseless = spellings.caseless(ord);
          String plain = spellings.hasSigns(ord) ? plain(caseless) : caseless;
          if (!plain.equals(caseless)) {
            groups.computeIfAbsent(plain, absent -> new LinkedHashSet<>(2)).add(caseless);
          }
        });
    List<Proposal> proposals = new ArrayList<>();
    List<String> plains = List.copyOf(groups.keySet());
    workers.forEachJobInOrder(
        "comparing punctuation",
        plains.size(),
        (worker, i) -> {
          Set<String> forms = groups.getOrDefault(plains.get(i), new LinkedHashSet<>());
          forms.add(plains.get(i));
          propose(forms, values, spellings, proposals);
        });
    return proposals;
  }

  private static void propose(
      Set<String> forms, TermTable values, SpacingAndCase spellings, List<Proposal> proposals) {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (String form : forms) {
      SpacingAndCase.Best best = spellings.bestOf(form);
      if (values.ordOf(best.value()) >= 0) {
        counts.put(best.value(), best.count());
      }
    }
    if (counts.size() > 1) {
      String best = ValueForms.best(counts.keySet(), value -> counts.getOrDefault(value, 0L));
      String name = ValueForms.tidy(best);
      counts.remove(best);
      for (String value : counts.keySet()) {
        proposals.add(
            new Proposal(
                value,
                best,
                () ->
                    "\"%s\" differs from \"%s\" only in punctuation that carries no meaning"
                        .formatted(value, name)));
      }
    }
  }

  private static String plain(String caseless) {
    if (caseless.codePoints().noneMatch(Character::isLetter)
        || Arrays.stream(caseless.split(" ")).anyMatch(PairLimits::isAddress)) {
      return caseless;
    }
    String joined = JOINING.matcher(caseless).replaceAll("");
    String plain = PUNCTUATION.fold(ValueForms.parted(joined));
    return plain.indexOf(' ') >= 0 ? plain : CLOSING.matcher(caseless).replaceFirst("");
  }
}
