package io.nearmiss.solr;

import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.dindex.EditDistance;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.solr.common.params.SolrParams;

/** Solr's parameters as the libraries' options. */
final class Parameters {
  private static final EditDistance SPELLING = EditDistance.DAMERAU_LEVENSHTEIN;
  private static final Pattern REFERENCE = Pattern.compile("\\$([\\w.]+)");

  /** Shorter names are one edit from Solr's own, as {@code f} is from {@code fl}. */
  private static final int SHORTEST_TO_MISSPELL = 5;

  private Parameters() {}

  static RequestOptions asOptions(SolrParams params) {
    Map<String, List<String>> values = new HashMap<>();
    params
        .getParameterNamesIterator()
        .forEachRemaining(name -> values.put(name, all(params, name)));
    return new RequestOptions(values, RequestOptions.Style.CAMEL_CASE);
  }

  /** The values of a parameter. A reference to a missing one leaves a null among them. */
  static List<String> all(SolrParams params, String name) {
    String[] values = params.getParams(name);
    return values == null ? List.of() : Stream.of(values).filter(Objects::nonNull).toList();
  }

  /**
   * Refuses misspelled and misplaced names among all of a request's parameters. Solr and proxies
   * add their own, so only a name that is or resembles a known one can be called wrong, and only if
   * no filter refers to it.
   */
  static void refuseMistakes(SolrParams params, List<String> known, List<String> applicable) {
    Set<String> referredTo = new HashSet<>();
    for (var entry : params) {
      for (String value : entry.getValue()) {
        REFERENCE.matcher(value).results().forEach(name -> referredTo.add(name.group(1)));
      }
    }
    for (var entry : params) {
      String name = entry.getKey();
      if (!applicable.contains(name)
          && !referredTo.contains(name)
          && (name.startsWith(RecordParameters.VALUE_PREFIX)
              || known.stream().anyMatch(own -> resembles(name, own)))) {
        throw asOptions(params).doesNotApply(name, applicable);
      }
    }
  }

  private static boolean resembles(String name, String own) {
    return name.equals(own)
        || (own.length() >= SHORTEST_TO_MISSPELL
            && Math.abs(name.length() - own.length()) <= 1
            && SPELLING.between(name.toLowerCase(Locale.ROOT), own.toLowerCase(Locale.ROOT)) <= 1);
  }
}
