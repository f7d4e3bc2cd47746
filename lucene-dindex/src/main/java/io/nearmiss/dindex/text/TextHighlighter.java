package io.nearmiss.dindex.text;

import java.io.IOException;
import java.text.BreakIterator;
import java.util.Locale;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.uhighlight.DefaultPassageFormatter;
import org.apache.lucene.search.uhighlight.LengthGoalBreakIterator;
import org.apache.lucene.search.uhighlight.UnifiedHighlighter;

/**
 * Lucene's highlighter, for queries that choose their terms from the whole index. It rewrites a
 * query against the searcher before it marks anything. Left to itself a highlighter rewrites
 * against each document alone, where the likely spellings, a companion's words and the nearest
 * terms are not those that found the hit. Needs {@code lucene-highlighter} on the class path.
 *
 * <pre>{@code
 * String[] names = new TextHighlighter(searcher, analyzer).highlight("name", query, hits);
 * }</pre>
 */
public class TextHighlighter extends UnifiedHighlighter {
  /**
   * Half of it lies on each side of a match, so a title is not cut at {@code Dr.} or {@code 8 in.}
   */
  private static final int SHORTEST_PASSAGE = 320;

  /**
   * One that gives HTML: matches stand in {@code <b>} tags, and the text around them is escaped. A
   * value of up to 160 characters is given whole, and of a longer one the sentences around a match.
   */
  public TextHighlighter(IndexSearcher searcher, Analyzer analyzer) {
    this(
        UnifiedHighlighter.builder(searcher, analyzer)
            .withBreakIterator(
                () ->
                    LengthGoalBreakIterator.createMinLength(
                        BreakIterator.getSentenceInstance(Locale.ROOT), SHORTEST_PASSAGE, 0.5f))
            .withFormatter(new DefaultPassageFormatter("<b>", "</b>", "... ", true)));
  }

  /** One with the settings of a builder that has a searcher. */
  public TextHighlighter(UnifiedHighlighter.Builder settings) {
    super(settings);
  }

  @Override
  protected Map<String, Object[]> highlightFieldsAsObjects(
      String[] fields, Query query, int[] docs, int[] maxPassages) throws IOException {
    Query rewritten = getIndexSearcher().rewrite(query);
    return super.highlightFieldsAsObjects(fields, rewritten, docs, maxPassages);
  }
}
