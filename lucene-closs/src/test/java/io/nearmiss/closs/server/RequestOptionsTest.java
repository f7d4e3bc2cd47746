package io.nearmiss.closs.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.server.RequestOptions.Style;
import io.nearmiss.dindex.Tolerance;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class RequestOptionsTest {
  /** Options from {@code name=value&name=value}. */
  static RequestOptions options(String written, Style style) {
    Map<String, List<String>> values = new HashMap<>();
    for (String pair : written.isEmpty() ? new String[0] : written.split("&")) {
      String[] nameAndValue = pair.split("=", 2);
      values.put(nameAndValue[0], List.of(nameAndValue[1]));
    }
    return new RequestOptions(values, style);
  }

  static RequestOptions options(String written) {
    return options(written, Style.CAMEL_CASE);
  }

  static void assertRefused(String cause, Executable request) {
    String message = assertThrows(IllegalArgumentException.class, request).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @Test
  void aPercentageIsReadAsPeopleWriteIt() {
    for (String written : List.of("85.5", "85,5", "85.5%", "85,5 %")) {
      assertEquals(new BigDecimal("85.5"), options("s=" + written).percentage("s"));
    }
    assertRefused("write 85, or 0,85%", () -> options("s=0,85").percentage("s"));
    assertRefused("must be a percentage", () -> options("s=1e9").percentage("s"));
  }

  @Test
  void optionsAreReadAndNamedInTheFrontEndsStyle() throws IOException {
    RequestOptions snake = options("prefix_length=2&as_you_type=true", Style.SNAKE_CASE);
    assertEquals(
        Tolerance.radius(2).withRequiredPrefix(2).asPrefix(),
        new NeighborSearch("a", snake, RequestCaps.DEFAULT).tolerance());
    assertRefused(
        "\"as_you_type\" does not apply here; these do: prefix_length",
        () -> snake.allowOnly(List.of("prefixLength"), List.of()));
    assertRefused(
        "--prefix-length must be a whole number",
        () ->
            options("--prefix-length=2147483648", Style.COMMAND_LINE).number("prefixLength", 0, 0));
    RequestCaps caps = new RequestCaps(options("max_radius=1", Style.SNAKE_CASE));
    assertRefused("max_radius of 1", () -> new NeighborSearch("a", options("radius=2"), caps));
  }
}
