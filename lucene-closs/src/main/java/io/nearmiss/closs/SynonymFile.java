package io.nearmiss.closs;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;

/** Writes clusters in the synonym format that Solr, Elasticsearch and OpenSearch load. */
public final class SynonymFile {
  private static final Pattern SYNTAX = Pattern.compile("[\\\\,=#]");
  private static final Pattern LINE_BREAK = Pattern.compile("[\r\n]");

  private SynonymFile() {}

  /**
   * Writes a line of equivalent spellings for each cluster, the canonical one first.
   *
   * <p>The format cannot hold a line break, which becomes a space, nor spaces at a value's ends,
   * which are dropped. Values that are then equal are written once. Values without a letter or
   * digit are left out, because a server refuses the whole file if its analyzer leaves nothing of
   * one.
   */
  public static void write(Clusters clusters, Writer out) throws IOException {
    for (Cluster cluster : clusters.list()) {
      List<String> spellings =
          cluster.terms().stream()
              .filter(term -> term.codePoints().anyMatch(Character::isLetterOrDigit))
              .map(term -> LINE_BREAK.matcher(term).replaceAll(" ").trim())
              .distinct()
              .map(term -> SYNTAX.matcher(term).replaceAll("\\\\$0"))
              .toList();
      if (spellings.size() > 1) {
        out.write(String.join(", ", spellings) + "\n");
      }
    }
  }
}
