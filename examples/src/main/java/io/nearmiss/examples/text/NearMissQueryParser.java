package io.nearmiss.examples.text;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Tolerance;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.Query;

/** Lucene's classic parser, with {@code word~3} and beyond, and with every match. */
public final class NearMissQueryParser extends QueryParser {
  private final Set<String> textFields;

  /**
   * A parser with a default field.
   *
   * @param textFields the indexed fields that take our query. Others keep FuzzyQuery, since ours
   *     would let whoever types the query search fields that are only stored.
   */
  public NearMissQueryParser(String field, Analyzer analyzer, Set<String> textFields) {
    super(field, analyzer);
    this.textFields = Set.copyOf(textFields);
  }

  @Override
  protected Query newFuzzyQuery(Term term, float fuzziness, int prefixLength) {
    if (!textFields.contains(term.field())) {
      return super.newFuzzyQuery(term, fuzziness, prefixLength);
    }
    String word = term.text();
    // The parser still reads word~0.8 as a similarity.
    boolean isSimilarity = fuzziness > 0 && fuzziness < 1;
    double edits = isSimilarity ? (1.0 - fuzziness) * word.codePoints().count() : fuzziness;
    Tolerance tolerance =
        Tolerance.radius((int) edits)
            .measuredBy(EditDistance.DAMERAU_LEVENSHTEIN)
            .withRequiredPrefix(prefixLength);
    return DIndexQuery.within(term.field(), word, tolerance);
  }
}
