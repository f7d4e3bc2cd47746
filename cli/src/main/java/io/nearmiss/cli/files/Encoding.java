package io.nearmiss.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of one file.
 *
 * @param charset used unless the file starts with a byte-order mark
 * @param option the option that sets it for this file alone, which messages advise
 */
public record Encoding(Charset charset, String option) {
  /** The encoding that an option names, or UTF-8 if the option was not given. */
  public static Encoding of(String option, @Nullable String name) {
    try {
      return new Encoding(name == null ? UTF_8 : Charset.forName(name), option);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "%s knows no encoding \"%s\"; common ones are UTF-8, UTF-16LE and windows-1252"
              .formatted(option, name),
          e);
    }
  }
}
