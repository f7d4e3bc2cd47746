package io.nearmiss.solr;

import io.nearmiss.dindex.EditDistance;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.solr.common.params.ModifiableSolrParams;
import org.apache.solr.common.params.SolrParams;
import org.jspecify.annotations.Nullable;

/** Reads parameters. Unlike Solr's own getters, it names the parameter that is wrong. */
record Options(SolrParams params) {
  private static final EditDistance SPELLING = EditDistance.LEVENSHTEIN.withTranspositions();

  /** Shorter names are one edit from Solr's own, as {@code f} is from {@code fl}. */
  private static final int SHORTEST_TO_MISSPELL = 5;

  boolean has(String name) {
    return get(name) != null;
  }

  @Nullable String get(String name) {
    return params.get(name);
  }

  List<String> all(String name) {
    String[] values = params.getParams(name);
    return values == null ? List.of() : List.of(values);
  }

  /** The names in a list with commas or spaces. */
  List<String> names(String name) {
    return all(name).stream()
        .flatMap(names -> Stream.of(names.split("[,\\s]+")))
        .filter(each -> !each.isEmpty())
        .toList();
  }

  String required(String name, String meaning) {
    String value = get(name);
    if (value == null) {
      throw new IllegalArgumentException(name + " is missing: give " + meaning);
    }
    return value;
  }

  boolean flag(String name, boolean byDefault) {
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

  int number(String name, int least, int byDefault) {
    String value = get(name);
    if (value == null) {
      return byDefault;
    }
    if (!value.matches("\\d{1,9}") || Integer.parseInt(value) < least) {
      throw wrong(name, "a whole number from " + least + " to 999999999");
    }
    return Integer.parseInt(value);
  }

  IllegalArgumentException wrong(String name, String expected) {
    return new IllegalArgumentException(
        name + " must be " + expected + ", not \"" + get(name) + "\"");
  }

  void allowOnly(String... names) {
    allowOnly(List.of(names), List.of());
  }

  /** Refuses a misspelled parameter, which would otherwise change the result unnoticed. */
  void allowOnly(List<String> own, List<String> solrs) {
    params
        .getParameterNamesIterator()
        .forEachRemaining(
            name -> {
              if (!own.contains(name) && !solrs.contains(name)) {
                throw doesNotApply(name, own);
              }
            });
  }

  /**
   * Like {@link #allowOnly}, among a whole request's parameters. Solr and proxies add their own, so
   * only a name that is or resembles a known one can be called wrong.
   */
  void refuseMistakes(List<String> known, List<String> applicable) {
    for (var entry : params) {
      String name = entry.getKey();
      if (!applicable.contains(name)
          && known.stream().anyMatch(own -> resembles(name, own))
          && !isReferredTo(name)) {
        throw doesNotApply(name, applicable);
      }
    }
  }

  private static boolean resembles(String name, String own) {
    return name.equals(own)
        || (own.length() >= SHORTEST_TO_MISSPELL
            && Math.abs(name.length() - own.length()) <= 1
            && SPELLING.between(name.toLowerCase(Locale.ROOT), own.toLowerCase(Locale.ROOT)) <= 1);
  }

  private boolean isReferredTo(String name) {
    return params.stream()
        .flatMap(entry -> Stream.of(entry.getValue()))
        .anyMatch(value -> value.contains("$" + name));
  }

  private static IllegalArgumentException doesNotApply(String name, List<String> applicable) {
    return new IllegalArgumentException(
        "\"" + name + "\" does not apply here; these do: " + String.join(", ", applicable));
  }

  /** A copy of the named parameters. */
  ModifiableSolrParams only(List<String> names) {
    ModifiableSolrParams copy = new ModifiableSolrParams();
    names.stream().filter(this::has).forEach(name -> copy.set(name, params.getParams(name)));
    return copy;
  }
}
