package io.nearmiss.closs.server;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How many of a text's words must match, in the notation that Solr, OpenSearch and Elasticsearch
 * share: {@code 2}, {@code 75%}, {@code -1} for all but one, {@code -25%}, or rules such as {@code
 * 2<-1 5<80%}, each of which applies to texts of more words than its first number.
 */
final class MinimumShouldMatch {
  private static final Pattern RULE = Pattern.compile("(?:([0-9]{1,6})<)?(-?[0-9]{1,6})(%?)");
  private static final int LONGEST = 200;

  private record Rule(int above, int amount, boolean isPercent) {
    int of(int words) {
      int count = isPercent ? (int) ((long) words * amount / 100) : amount;
      return amount < 0 ? words + count : count;
    }
  }

  private MinimumShouldMatch() {}

  /** An option's rules, as a function of the number of words. */
  static IntUnaryOperator read(RequestOptions options, String name) {
    String written = options.required(name, "a number of words");
    List<Rule> rules = new ArrayList<>();
    for (String part : partsOf(written)) {
      Matcher rule = RULE.matcher(part);
      if (!rule.matches() || (rule.group(1) == null && !part.equals(written.strip()))) {
        throw options.wrong(name, "a number of words, such as 2, -1, 75% or 2<-1 5<80%");
      }
      int above = rule.group(1) == null ? 0 : Integer.parseInt(rule.group(1));
      rules.add(new Rule(above, Integer.parseInt(rule.group(2)), !rule.group(3).isEmpty()));
    }
    return words ->
        rules.stream()
            .takeWhile(rule -> words > rule.above)
            .reduce((earlier, later) -> later)
            .map(rule -> rule.of(words))
            .orElse(words);
  }

  private static String[] partsOf(String written) {
    return written.length() > LONGEST
        ? new String[] {written}
        : written.strip().replaceAll("\\s*<\\s*", "<").split("\\s+");
  }
}
