package io.nearmiss.solr;

import java.util.List;
import java.util.Locale;
import org.apache.solr.common.params.ModifiableSolrParams;
import org.apache.solr.common.params.SolrParams;
import org.jspecify.annotations.Nullable;

/** Reads parameters. Unlike Solr's own getters, it names the parameter that is wrong. */
record Options(SolrParams params) {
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
                throw new IllegalArgumentException(
                    "\"" + name + "\" does not apply here; these do: " + String.join(", ", own));
              }
            });
  }

  /** A copy of the named parameters. */
  ModifiableSolrParams only(List<String> names) {
    ModifiableSolrParams copy = new ModifiableSolrParams();
    names.stream().filter(this::has).forEach(name -> copy.set(name, params.getParams(name)));
    return copy;
  }
}
