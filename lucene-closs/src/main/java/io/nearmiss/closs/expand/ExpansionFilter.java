package io.nearmiss.closs.expand;

import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusters;
import io.nearmiss.dindex.text.Variants;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.KeywordAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.apache.lucene.search.BoostAttribute;
import org.jspecify.annotations.Nullable;

/**
 * Puts the rest of a token's cluster at its position, as synonyms with a slightly lower boost.
 * Query parsers then score the group as one term, with the typed spelling first among equals.
 * Keywords pass unchanged. Meant for the analysis of queries: each text gets the clusters that are
 * in force when it starts.
 */
public final class ExpansionFilter extends TokenFilter {
  private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
  private final PositionIncrementAttribute increment =
      addAttribute(PositionIncrementAttribute.class);
  private final TypeAttribute type = addAttribute(TypeAttribute.class);
  private final KeywordAttribute keyword = addAttribute(KeywordAttribute.class);
  private final BoostAttribute boost = addAttribute(BoostAttribute.class);

  private final ClusterSource source;
  private final Deque<String> pending = new ArrayDeque<>();
  private Clusters clusters = new Clusters(List.of());
  private @Nullable State typed;

  /** A filter by clusters whose values are tokens as they are at this point of the analysis. */
  public ExpansionFilter(TokenStream input, ClusterSource source) {
    super(input);
    this.source = Objects.requireNonNull(source, "source");
  }

  @Override
  public boolean incrementToken() throws IOException {
    if (!pending.isEmpty()) {
      restoreState(typed);
      term.setEmpty().append(pending.remove());
      increment.setPositionIncrement(0);
      type.setType(SynonymGraphFilter.TYPE_SYNONYM);
      boost.setBoost(boost.getBoost() * Variants.WEIGHT);
      return true;
    }
    if (!input.incrementToken()) {
      return false;
    }
    String word = term.toString();
    Cluster cluster = keyword.isKeyword() ? null : clusters.find(word).orElse(null);
    if (cluster != null) {
      pending.addAll(cluster.terms());
      pending.remove(word);
      typed = captureState();
    }
    return true;
  }

  @Override
  public void reset() throws IOException {
    super.reset();
    pending.clear();
    clusters = source.current();
  }
}
