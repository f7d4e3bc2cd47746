package io.nearmiss.cli.sources;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an index that was made from a file remembers of it, in the user data of its commit.
 *
 * @param field the field that holds the values
 * @param counts the numeric doc-values field that holds each row's count, if rows have one
 */
record FileOrigin(String field, @Nullable String counts, ValueRules rules) {
  private static final String CURRENT_VERSION = "1";
  private static final String VERSION = "nearmiss.file.version";
  private static final String FIELD = "nearmiss.file.field";
  private static final String COUNTS = "nearmiss.file.counts";
  private static final String RULES = "nearmiss.file.rules";

  /** The origin that a commit records, or null if the index was not made from a file. */
  static @Nullable FileOrigin read(Map<String, String> userData, String index) {
    String version = userData.get(VERSION);
    if (version == null) {
      return null;
    }
    if (!version.equals(CURRENT_VERSION)) {
      throw new IllegalArgumentException(
          "%s has %s %s, but this nearmiss reads %s; use a newer nearmiss"
              .formatted(index, VERSION, version, CURRENT_VERSION));
    }
    ValueRules rules = ValueRules.parse(List.of(userData.getOrDefault(RULES, "").split(" ")));
    return new FileOrigin(userData.getOrDefault(FIELD, ""), userData.get(COUNTS), rules);
  }

  Map<String, String> userData() {
    Map<String, String> userData = new HashMap<>();
    userData.put(VERSION, CURRENT_VERSION);
    userData.put(FIELD, field);
    userData.put(RULES, String.join(" ", rules.options()));
    if (counts != null) {
      userData.put(COUNTS, counts);
    }
    return userData;
  }
}
