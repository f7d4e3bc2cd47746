package io.nearmiss.dindex;

import java.util.Map;
import org.apache.lucene.analysis.TokenFilterFactory;
import org.apache.lucene.analysis.TokenStream;

/**
 * Puts a {@link Folding} in an analyzer that is configured by names, as in a Solr schema. Each of
 * {@code ignoreCase}, {@code ignoreAccents} and {@code ignorePunctuation} is true unless set.
 *
 * <pre>{@code
 * <filter name="nearmissFolding" ignorePunctuation="false"/>
 * }</pre>
 */
public final class FoldingFilterFactory extends TokenFilterFactory {
  /** The name under which Lucene finds this factory. */
  public static final String NAME = "nearmissFolding";

  private final Folding folding;

  /** Takes its arguments out of the map, and refuses any that are left. */
  public FoldingFilterFactory(Map<String, String> args) {
    super(args);
    folding =
        Folding.of(
            getBoolean(args, "ignoreCase", true),
            getBoolean(args, "ignoreAccents", true),
            getBoolean(args, "ignorePunctuation", true));
    if (!args.isEmpty()) {
      throw new IllegalArgumentException(
          NAME + " takes ignoreCase, ignoreAccents and ignorePunctuation, not " + args.keySet());
    }
  }

  /** Only for Java's service loader, which needs it to exist. */
  public FoldingFilterFactory() {
    throw defaultCtorException();
  }

  @Override
  public TokenStream create(TokenStream tokens) {
    return folding.filter(tokens);
  }

  @Override
  public TokenStream normalize(TokenStream text) {
    return folding.filter(text);
  }
}
