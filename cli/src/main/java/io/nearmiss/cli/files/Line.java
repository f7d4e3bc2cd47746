package io.nearmiss.cli.files;

import java.util.List;

/** A line of text, its number from 1, and the characters that ended it. */
record Line(long number, String text, String ending) {
  Row asRow(List<String> cells) {
    return new Row(number, cells, text.concat(ending));
  }
}
