package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.closs.server.RequestOptions.Style;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object of options while it is read. Those with a structure are taken out one by one, and
 * the rest, which must be plain values, become {@link RequestOptions}.
 */
final class JsonOptions {
  private final Map<String, Object> left;
  private final Map<String, List<String>> plain = new HashMap<>();

  JsonOptions(Map<String, Object> body) {
    left = new LinkedHashMap<>(body);
  }

  void allowOnly(List<String> applicable) {
    Map<String, List<String>> given = new HashMap<>();
    left.keySet().forEach(name -> given.put(name, List.of()));
    new RequestOptions(given, Style.SNAKE_CASE).allowOnly(applicable, List.of());
  }

  String takeText(String name) {
    if (!left.containsKey(name)) {
      throw new IllegalArgumentException(name + " is missing: give the text to look for");
    }
    return text(name, left.remove(name));
  }

  /** One value or several. */
  List<String> takeList(String name, String byDefault) {
    Object given = left.containsKey(name) ? left.remove(name) : byDefault;
    return given instanceof List<?> list
        ? list.stream().map(each -> text("each of " + name, each)).toList()
        : List.of(text(name, given));
  }

  /** A value for each of some fields, in the given order. Null stands for an empty one. */
  Map<String, String> takeObject(String name) {
    Object given = left.containsKey(name) ? left.remove(name) : Map.of();
    if (!(given instanceof Map<?, ?> object)) {
      throw new IllegalArgumentException(name + " must be an object, with a text for each field");
    }
    Map<String, String> values = new LinkedHashMap<>();
    object.forEach(
        (key, value) ->
            values.put((String) key, value == null ? "" : text(name + "." + key, value)));
    return values;
  }

  void byDefault(String name, String value) {
    if (!left.containsKey(name)) {
      left.put(name, value);
    }
  }

  void put(String name, List<String> values) {
    plain.put(name, values);
  }

  void rename(String written, String name) {
    if (left.containsKey(written)) {
      put(name, List.of(text(written, left.remove(written))));
    }
  }

  RequestOptions rest() {
    left.forEach((name, value) -> put(name, List.of(text(name, value))));
    return new RequestOptions(plain, Style.SNAKE_CASE);
  }

  private static String text(String name, @Nullable Object value) {
    if (value == null || value instanceof Map || value instanceof List) {
      throw new IllegalArgumentException(name + " must be a text, a number, true or false");
    }
    return value.toString();
  }
}
