package io.nearmiss.closs.server;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Options as a user sent them. Code asks for an option by its name in camel case, such as {@code
 * prefixLength}; users write it, and errors name it, in the front end's {@link Style}. Immutable.
 */
public final class RequestOptions {
  private static final Pattern CAPITAL = Pattern.compile("[A-Z]");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("[0-9]{1,10}");
  private static final Pattern PERCENTAGE =
      Pattern.compile("(-?[0-9]{1,9}([.,][0-9]{1,9})?) ?(%?)");

  /** An error repeats no more of a value than this. */
  private static final int LONGEST_QUOTE = 60;

  /** How a front end spells the names of options. */
  public enum Style {
    /** {@code prefixLength}, as in Solr. */
    CAMEL_CASE,
    /** {@code prefix_length}, as in OpenSearch and Elasticsearch. */
    SNAKE_CASE,
    /** {@code --prefix-length}. */
    COMMAND_LINE;

    /** A name in camel case, as this style spells it. */
    public String spell(String name) {
      return switch (this) {
        case CAMEL_CASE -> name;
        case SNAKE_CASE -> separated(name, "_");
        case COMMAND_LINE -> "--" + separated(name, "-");
      };
    }

    private static String separated(String name, String separator) {
      return CAPITAL.matcher(name).replaceAll(separator + "$0").toLowerCase(Locale.ROOT);
    }
  }

  private final Map<String, List<String>> values = new TreeMap<>();
  private final Style style;

  /**
   * Takes a copy of some options.
   *
   * @param values the values of each option, under its name in the given style
   */
  public RequestOptions(Map<String, List<String>> values, Style style) {
    values.forEach((name, given) -> this.values.put(name, List.copyOf(given)));
    this.style = style;
  }

  /** An option's name as the user writes it, for messages. */
  public String spell(String name) {
    return style.spell(name);
  }

  /** Whether an option was given. */
  public boolean has(String name) {
    return !all(name).isEmpty();
  }

  /** An option's first value, or null. */
  public @Nullable String get(String name) {
    return has(name) ? all(name).get(0) : null;
  }

  /** Every value of an option that may be repeated. */
  public List<String> all(String name) {
    return values.getOrDefault(spell(name), List.of());
  }

  /** The names in a list with commas or spaces between them. */
  public List<String> names(String name) {
    return all(name).stream()
        .flatMap(names -> Stream.of(names.split("[,\\s]+")))
        .filter(each -> !each.isEmpty())
        .toList();
  }

  /**
   * The value of an option that must be given.
   *
   * @param meaning what to give, for the error
   */
  public String required(String name, String meaning) {
    String value = get(name);
    if (value == null) {
      throw new IllegalArgumentException(spell(name) + " is missing: give " + meaning);
    }
    return value;
  }

  /** An option that is true or false. */
  public boolean flag(String name, boolean byDefault) {
    String value = get(name);
    if (value == null) {
      return byDefault;
    }
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true", "on", "yes" -> true;
      case "false", "off", "no" -> false;
      default -> throw wrong(name, "true or false");
    };
  }

  /** An option that is a whole number, {@code least} or more. */
  public int number(String name, int least, int byDefault) {
    String value = get(name);
    if (value == null) {
      return byDefault;
    }
    long number = WHOLE_NUMBER.matcher(value).matches() ? Long.parseLong(value) : -1;
    if (number < least || number > Integer.MAX_VALUE) {
      throw wrong(name, "a whole number from " + least + " to " + Integer.MAX_VALUE);
    }
    return (int) number;
  }

  /**
   * A percentage that must be given: {@code 85}, {@code 85.5}, {@code 85,5} or {@code 85 %}. A bare
   * number up to 1 is refused, since Lucene's own similarities run from 0 to 1.
   */
  public BigDecimal percentage(String name) {
    String typed = required(name, "a percentage");
    Matcher parts = PERCENTAGE.matcher(typed);
    if (!parts.matches()) {
      throw wrong(name, "a percentage with at most nine decimals, such as 85 or 92.5");
    }
    BigDecimal percent = new BigDecimal(parts.group(1).replace(',', '.'));
    if (parts.group(3).isEmpty()
        && percent.signum() > 0
        && percent.compareTo(BigDecimal.ONE) <= 0) {
      throw new IllegalArgumentException(
          "%s takes a percentage; write %s, or %s%% if so little is meant"
              .formatted(spell(name), percent.movePointRight(2).toPlainString(), typed));
    }
    return percent;
  }

  /** The error for an option whose value is not what was expected. */
  public IllegalArgumentException wrong(String name, String expected) {
    String value = String.valueOf(get(name));
    String quote = value.length() > LONGEST_QUOTE ? value.substring(0, LONGEST_QUOTE) + "…" : value;
    return new IllegalArgumentException(
        spell(name) + " must be " + expected + ", not \"" + quote + "\"");
  }

  /**
   * Refuses every other option, since a misspelled one would change the result unnoticed.
   *
   * @param own the options that apply, which the error lists
   * @param servers the options that the server reads for itself
   */
  public void allowOnly(List<String> own, List<String> servers) {
    List<String> allowed = Stream.concat(own.stream(), servers.stream()).map(this::spell).toList();
    for (String name : values.keySet()) {
      if (!allowed.contains(name)) {
        throw doesNotApply(name, own);
      }
    }
  }

  /** The error for a name that the user wrote and that is none of the applicable options. */
  public IllegalArgumentException doesNotApply(String written, List<String> applicable) {
    List<String> names = applicable.stream().map(this::spell).toList();
    return new IllegalArgumentException(
        "\"" + written + "\" does not apply here; these do: " + String.join(", ", names));
  }

  /** Only the named ones of these options. */
  public RequestOptions only(List<String> names) {
    Map<String, List<String>> kept = new HashMap<>();
    names.stream().filter(this::has).forEach(name -> kept.put(spell(name), all(name)));
    return new RequestOptions(kept, style);
  }

  void writeTo(ShardMessage.Writer out) {
    out.writeString(style.name());
    out.writeMap(values, out::writeStrings);
  }

  static RequestOptions readFrom(ShardMessage.Reader in) {
    Style style = in.readEnum(Style.values());
    return new RequestOptions(in.readMap(in::readStrings), style);
  }
}
