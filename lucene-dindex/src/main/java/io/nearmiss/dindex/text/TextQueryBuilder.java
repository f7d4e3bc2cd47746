package io.nearmiss.dindex.text;

import io.nearmiss.dindex.TermSearcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;

/**
 * Turns a user's text into one query with typos allowed. The text is only analysed, never parsed.
 * Immutable and thread-safe.
 *
 * <pre>{@code
 * var queries = new TextQueryBuilder(analyzer).withField("name", 3).withField("description");
 * TopDocs hits = searcher.search(queries.allWords("coper ketle"), 10);
 * }</pre>
 *
 * <p>A document with t typos scores above 1 / (t + 2) and at most 1 / (t + 1), in any index. The
 * searcher's similarity and the fields' boosts decide its place in that band. Every term within a
 * word's typos matches, and a query counts as one clause however long its text.
 */
public final class TextQueryBuilder {
  private final Analyzer analyzer;
  private final List<SearchedField> fields;
  private final Leeway leeway;
  private final boolean asYouType;

  /** A builder with no field yet, which allows {@link Typos#AUTO} and split and joined words. */
  public TextQueryBuilder(Analyzer analyzer) {
    this(analyzer, List.of(), new Leeway(Typos.AUTO, true, Variants.NONE), false);
  }

  private TextQueryBuilder(
      Analyzer analyzer, List<SearchedField> fields, Leeway leeway, boolean asYouType) {
    this.analyzer = Objects.requireNonNull(analyzer, "analyzer");
    this.fields = List.copyOf(fields);
    this.leeway = leeway;
    this.asYouType = asYouType;
  }

  /** Also searches a field. Each word may be found in another of the fields. */
  public TextQueryBuilder withField(String field) {
    return withField(field, 1);
  }

  /** Also searches a field, with a factor on its relevance. No boost makes up for a typo. */
  public TextQueryBuilder withField(String field, float boost) {
    if (!Float.isFinite(boost) || boost < 0) {
      throw new IllegalArgumentException(
          "the boost of \"" + field + "\" must be a number from 0 up, not " + boost);
    }
    if (indexOf(Objects.requireNonNull(field, "field")) >= 0) {
      throw new IllegalArgumentException("field \"" + field + "\" is named twice");
    }
    List<SearchedField> more = new ArrayList<>(fields);
    more.add(new SearchedField(field, boost, null));
    return new TextQueryBuilder(analyzer, more, leeway, asYouType);
  }

  /**
   * Takes a stemmed field's typos from a field that holds the same words unstemmed. The words found
   * there are stemmed and then searched for, so {@code runnign} finds {@code runs}.
   */
  public TextQueryBuilder withCompanion(String field, String unstemmed) {
    int at = indexOf(field);
    if (at < 0) {
      throw new IllegalArgumentException(
          "field \"" + field + "\" is not searched: call withField before giving it a companion");
    }
    List<SearchedField> changed = new ArrayList<>(fields);
    Objects.requireNonNull(unstemmed, "unstemmed");
    changed.set(at, new SearchedField(field, fields.get(at).boost(), unstemmed));
    return new TextQueryBuilder(analyzer, changed, leeway, asYouType);
  }

  /** Allows other typos than {@link Typos#AUTO}. */
  public TextQueryBuilder withTypos(Typos typos) {
    Objects.requireNonNull(typos, "typos");
    return with(new Leeway(typos, leeway.splitsAndJoins(), leeway.variants()));
  }

  /**
   * Keeps {@code teapot} and {@code tea pot} apart, which otherwise are one typo from each other.
   */
  public TextQueryBuilder withoutSplitsAndJoins() {
    return with(new Leeway(leeway.typos(), false, leeway.variants()));
  }

  /** Lets each word's variants match as the word does, with the typed one first among equals. */
  public TextQueryBuilder withVariants(Variants variants) {
    Objects.requireNonNull(variants, "variants");
    return with(new Leeway(leeway.typos(), leeway.splitsAndJoins(), variants));
  }

  /** Takes a word that ends the text as unfinished: {@code wirle} then finds {@code wireless}. */
  public TextQueryBuilder asYouType() {
    return new TextQueryBuilder(analyzer, fields, leeway, true);
  }

  /** The documents that have every word. */
  public Query allWords(String text) {
    return build(text, TextQuery.Mode.ALL);
  }

  /** The documents that have any word. A missing word counts as one typo more than it may have. */
  public Query anyWords(String text) {
    return build(text, TextQuery.Mode.ANY);
  }

  /** The documents that have the words next to each other, in order, in one field. */
  public Query phrase(String text) {
    return build(text, TextQuery.Mode.PHRASE);
  }

  /** The number of typos behind the score of a text query that was run alone and unboosted. */
  public static int typosOf(float score) {
    return TypoScore.mostTypos(score, 1);
  }

  private Query build(String text, TextQuery.Mode mode) {
    if (fields.isEmpty()) {
      throw new IllegalStateException("there is no field to search: call withField first");
    }
    if (text.length() > TermSearcher.MAX_QUERY_LENGTH) {
      throw new IllegalArgumentException(
          "the query has %d characters; the most is %d"
              .formatted(text.length(), TermSearcher.MAX_QUERY_LENGTH));
    }
    List<TokenGraph> graphs = new ArrayList<>();
    for (SearchedField field : fields) {
      graphs.add(TokenGraphReader.read(analyzer, field, text, asYouType));
    }
    return graphs.stream().allMatch(graph -> graph.tokens().isEmpty())
        ? new MatchNoDocsQuery("the text has no word to search for")
        : new TextQuery(text, mode, graphs, leeway, analyzer);
  }

  private TextQueryBuilder with(Leeway changed) {
    return new TextQueryBuilder(analyzer, fields, changed, asYouType);
  }

  private int indexOf(String field) {
    return fields.stream().map(SearchedField::name).toList().indexOf(field);
  }
}
