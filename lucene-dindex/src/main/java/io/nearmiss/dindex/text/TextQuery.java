package io.nearmiss.dindex.text;

import static java.util.stream.Collectors.joining;

import io.nearmiss.dindex.TermChoosingQuery;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.dindex.text.internal.reading.AnalyzedText;
import io.nearmiss.dindex.text.internal.reading.CoverBuilder;
import io.nearmiss.dindex.text.internal.reading.Leeway;
import io.nearmiss.dindex.text.internal.reading.SearchedField;
import io.nearmiss.dindex.text.internal.reading.WordCounts;
import io.nearmiss.dindex.text.internal.scoring.CoverQuery;
import io.nearmiss.sidecar.internal.lucene.InsideWriter;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.jspecify.annotations.Nullable;

/**
 * A user's text, as {@link TextQueryBuilder} makes it into a query. It rewrites to the terms that
 * the searcher's whole reader has for it, and the rewritten query is {@code Accountable} for the
 * heap that it will take. Immutable.
 */
public final class TextQuery extends TermChoosingQuery {
  /** Which documents match, by the builder's method of the same name. */
  public enum Mode {
    /** {@link TextQueryBuilder#allWords}. */
    ALL,
    /** {@link TextQueryBuilder#anyWords}. */
    ANY,
    /** {@link TextQueryBuilder#mostWords}. */
    MOST,
    /** {@link TextQueryBuilder#phrase}. */
    PHRASE
  }

  /** What a mode asks of a document. Each number is 0 in the modes that do not use it. */
  record Demand(Mode mode, int leastWords, int enoughHits, int slop) {}

  private final String text;
  private final AnalyzedText analyzed;
  private final Demand demand;
  private final Typos typos;
  private final Leeway leeway;
  private final Variants variants;
  private final @Nullable IndexWords words;

  TextQuery(
      String text,
      AnalyzedText analyzed,
      Demand demand,
      Typos typos,
      Leeway leeway,
      Variants variants,
      @Nullable IndexWords words) {
    this.text = text;
    this.analyzed = analyzed;
    this.demand = demand;
    this.typos = typos;
    this.leeway = leeway;
    this.variants = variants;
    this.words = words;
  }

  /** The text as it was typed. */
  public String text() {
    return text;
  }

  /** Which documents match. */
  public Mode mode() {
    return demand.mode();
  }

  /** The searched fields with their boosts, in the order in which they were given. */
  public Map<String, Float> fields() {
    Map<String, Float> boosts = new LinkedHashMap<>();
    analyzed.fields().forEach(field -> boosts.put(field.name(), field.boost()));
    return Collections.unmodifiableMap(boosts);
  }

  /** The companion of each searched field that has one. */
  public Map<String, String> companions() {
    Map<String, String> companions = new LinkedHashMap<>();
    for (SearchedField field : analyzed.fields()) {
      if (field.companion() != null) {
        companions.put(field.name(), field.companion());
      }
    }
    return Collections.unmodifiableMap(companions);
  }

  /** How many typos a word may have. */
  public Typos typos() {
    return typos;
  }

  /** Where the spellings come from that count no typo. */
  public Variants variants() {
    return variants;
  }

  /** Whether spaces may be missing or extra. */
  public boolean splitsAndJoins() {
    return leeway.splitsAndJoins();
  }

  /** Whether only the spellings match that are likely to have been meant. */
  public boolean likelySpellingsOnly() {
    return leeway.breadth() == Leeway.Breadth.LIKELY;
  }

  /** Whether the text ends in a word that may go on. */
  public boolean isUnfinished() {
    return analyzed.isUnfinished();
  }

  /** How many words a document must have in {@link Mode#ANY} and {@link Mode#MOST}, or else 0. */
  public int minimumShouldMatch() {
    return demand.leastWords();
  }

  /** The hits that {@link Mode#MOST} drops words for, or else 0. */
  public int enoughHits() {
    return demand.enoughHits();
  }

  /** How many other words may stand between those of a {@link Mode#PHRASE}, or else 0. */
  public int slop() {
    return demand.slop();
  }

  /**
   * Whether {@link #withWords} can change the hits. They may depend on the words of other documents
   * through a companion, through which spellings are likely, and through a short word that no
   * document has.
   */
  public boolean dependsOnOtherDocuments() {
    return comparesWords() || analyzed.hasShortWord(typos.limits);
  }

  /**
   * The words of one shard that bear on this query.
   *
   * @throws TimedOutException if the searcher's time-out passes
   */
  public IndexWords wordsIn(IndexSearcher shard) throws IOException {
    Leeway widest = new Leeway(leeway.typos(), leeway.splitsAndJoins(), Leeway.Breadth.GATHERED);
    WordCounts found = new CoverBuilder(analyzed, widest, variants::of, null, shard).gather();
    return new IndexWords(found.counts(), found.docCounts());
  }

  /**
   * The same query, for one of the shards whose words are given. Together they find the hits of one
   * index, unless {@link Mode#MOST} or the {@link Variants} decide otherwise in each.
   */
  public TextQuery withWords(IndexWords ofAllShards) {
    Objects.requireNonNull(ofAllShards, "ofAllShards");
    return new TextQuery(text, analyzed, demand, typos, leeway, variants, ofAllShards);
  }

  @Override
  protected boolean canDelete(IndexSearcher segment) {
    return demand.mode() != Mode.MOST
        && !variants.dependOnReader()
        && (words != null || !comparesWords());
  }

  /**
   * Looks the words up.
   *
   * @throws IllegalArgumentException if the index cannot answer it, or not within the budget
   */
  @Override
  protected Query choose(IndexSearcher searcher) throws IOException {
    try {
      WordCounts all = words == null ? null : new WordCounts(words.counts(), words.docCounts());
      CoverBuilder builder = new CoverBuilder(analyzed, leeway, variants::of, all, searcher);
      CoverQuery cover = cover(builder);
      return words == null
              && builder.mendedUnknownWord()
              && InsideWriter.cancelsDelete(searcher, this)
          ? new MatchNoDocsQuery()
          : cover;
    } catch (RuntimeException refusal) {
      if (InsideWriter.cancelsDelete(searcher, this)) {
        return new MatchNoDocsQuery();
      }
      throw refusal;
    }
  }

  private boolean comparesWords() {
    boolean hasTypos = !typos.limits.areNone();
    return (hasTypos && leeway.breadth() != Leeway.Breadth.EVERY)
        || (analyzed.hasCompanion() && (hasTypos || analyzed.isUnfinished()));
  }

  private CoverQuery cover(CoverBuilder builder) throws IOException {
    return switch (demand.mode()) {
      case ALL -> builder.allWords();
      case ANY, MOST -> builder.anyWords(demand.leastWords(), demand.enoughHits());
      case PHRASE -> builder.phrase(demand.slop());
    };
  }

  @Override
  public void visit(QueryVisitor visitor) {
    if (analyzed.fields().stream().anyMatch(field -> visitor.acceptField(field.name()))) {
      visitor.visitLeaf(this);
    }
  }

  @Override
  public String toString(String defaultField) {
    String fields = analyzed.fields().stream().map(SearchedField::toString).collect(joining(","));
    return (fields.equals(defaultField) ? "" : fields + ":")
        + demand.mode().name().toLowerCase(Locale.ROOT)
        + "("
        + text
        + (isUnfinished() ? "*)~" : ")~")
        + typos
        + (likelySpellingsOnly() ? "(likely)" : "")
        + (splitsAndJoins() ? "" : "(no splits or joins)")
        + (demand.leastWords() > 1 ? "(at least " + demand.leastWords() + " words)" : "")
        + (demand.enoughHits() > 0 ? "(for " + demand.enoughHits() + " hits)" : "")
        + (demand.slop() > 0 ? "(slop " + demand.slop() + ")" : "");
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof TextQuery other
        && demand.equals(other.demand)
        && analyzed.equals(other.analyzed)
        && leeway.equals(other.leeway)
        && variants.equals(other.variants)
        && Objects.equals(words, other.words);
  }

  @Override
  public int hashCode() {
    return Objects.hash(classHash(), demand.mode().name(), analyzed, typos);
  }
}
