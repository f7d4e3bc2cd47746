package io.nearmiss.cli.output;

import java.util.HexFormat;

/** Keeps users' text from being taken for a table's syntax or a terminal's commands. */
public final class Escapes {
  private Escapes() {}

  /** Text with no tab or line break, from which the original can be recovered. */
  public static String cell(String text) {
    return text.replace("\\", "\\\\")
        .replace("\t", "\\t")
        .replace("\n", "\\n")
        .replace("\r", "\\r");
  }

  /** Text whose control characters and direction overrides are spelled out as JSON does. */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)
          || (c >= 0x2028 && c <= 0x202E)
          || (c >= 0x2066 && c <= 0x2069)) {
        shown.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }
}
