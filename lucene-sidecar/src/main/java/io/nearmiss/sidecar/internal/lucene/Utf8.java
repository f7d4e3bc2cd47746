package io.nearmiss.sidecar.internal.lucene;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.UnicodeUtil;

/**
 * Tells terms that are text from binary ones, which Lucene decodes without checking.
 *
 * @lucene.internal
 */
public final class Utf8 {
  private Utf8() {}

  /** Whether the bytes are well-formed UTF-8. */
  public static boolean isValid(BytesRef term) {
    int end = term.offset + term.length;
    int at = term.offset;
    while (at < end && term.bytes[at] >= 0) {
      at++;
    }
    if (at == end) {
      return true;
    }
    // Only a decoded replacement character can stand for malformed bytes.
    String text = new String(term.bytes, at, end - at, StandardCharsets.UTF_8);
    if (text.indexOf(UnicodeUtil.UNI_REPLACEMENT_CHAR) < 0) {
      return true;
    }
    byte[] again = text.getBytes(StandardCharsets.UTF_8);
    return Arrays.equals(again, 0, again.length, term.bytes, at, end);
  }
}
