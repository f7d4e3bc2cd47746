package io.nearmiss.cli.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;

/** The kinds of binary file that their first bytes give away, whatever their names. */
enum Signature {
  GZIP("\37\213"),
  /** An .xlsx workbook is a zip archive. */
  ZIP("PK\3\4"),
  /** The container of old .xls workbooks, and of any workbook that has a password. */
  COMPOUND_FILE("\320\317\21\340"),
  /** With the byte after its magic number, because a text may start with PAR1. */
  PARQUET("PAR1\25"),
  NONE("");

  private static final int LONGEST = 5;

  private final String start;

  Signature(String start) {
    this.start = start;
  }

  /** Looks at a buffered stream's first bytes, and leaves them to be read. */
  static Signature of(InputStream in) throws IOException {
    in.mark(LONGEST);
    String first = new String(in.readNBytes(LONGEST), ISO_8859_1);
    in.reset();
    for (Signature signature : values()) {
      if (first.startsWith(signature.start)) {
        return signature;
      }
    }
    return NONE;
  }
}
