package io.nearmiss.dindex.text.internal.scoring;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;

/**
 * The terms that may stand for one word of the text. They score as one term. Immutable.
 *
 * @lucene.internal
 */
public final class Spellings {
  /**
   * Terms that fit the word equally well.
   *
   * @param weight a factor on their frequency in a document
   * @param prefixes all terms that begin with one of these belong too, and count once together
   */
  record Tier(int typos, float weight, List<IndexTerm> terms, List<BytesRef> prefixes) {
    @Override
    public String toString() {
      String suffix = typos == 0 ? "" : "@" + typos;
      return Stream.concat(terms.stream(), prefixes.stream().map(p -> Term.toString(p) + "*"))
          .map(term -> term + suffix)
          .collect(joining("|"));
    }
  }

  /** Best first. */
  final List<Tier> tiers;

  private final int typosAsBlank;

  private final float boost;

  /** The terms whose statistics it is scored by: two for a word that was typed as two. */
  final List<IndexTerm> scoredAs;

  /** A long text compares the same spellings again and again. */
  private final int hash;

  private Spellings(List<Tier> tiers, int typosAsBlank, float boost, List<IndexTerm> scoredAs) {
    this.tiers = tiers;
    this.typosAsBlank = typosAsBlank;
    this.boost = boost;
    this.scoredAs = scoredAs;
    hash = 31 * tiers.hashCode() + Float.hashCode(boost);
  }

  /**
   * The typos with which it is a blank, or {@link SlotLayout#REQUIRED} if it is none. A blank, such
   * as a stop word, takes its place in a row of words whatever the document has there.
   */
  public int typosAsBlank() {
    return typosAsBlank;
  }

  /** A factor on its score. */
  public float boost() {
    return boost;
  }

  /** Whether it may be a blank. */
  public boolean mayBeBlank() {
    return typosAsBlank < SlotLayout.REQUIRED;
  }

  /** Whether any document can have it. */
  public boolean hasTerms() {
    return !tiers.isEmpty();
  }

  /** Whether it lists no term, so that it has no frequencies or positions but in a phrase. */
  public boolean isOnlyPrefixes() {
    return tiers.stream().allMatch(tier -> tier.terms().isEmpty());
  }

  /** Its listed terms and its prefixes as two sets, or itself if it lacks either. */
  public List<Spellings> withPrefixesApart() {
    List<Tier> listed = new ArrayList<>();
    List<Tier> prefixes = new ArrayList<>();
    for (Tier tier : tiers) {
      if (!tier.terms().isEmpty()) {
        listed.add(new Tier(tier.typos(), tier.weight(), tier.terms(), List.of()));
      }
      if (!tier.prefixes().isEmpty()) {
        prefixes.add(new Tier(tier.typos(), tier.weight(), List.of(), tier.prefixes()));
      }
    }
    return listed.isEmpty() || prefixes.isEmpty()
        ? List.of(this)
        : List.of(
            new Spellings(listed, typosAsBlank, boost, scoredAs),
            new Spellings(prefixes, SlotLayout.REQUIRED, boost, scoredAs));
  }

  /** The documents of its listed terms, each counted as often as it has one. */
  public long postings() {
    long postings = 0;
    for (Tier tier : tiers) {
      for (IndexTerm term : tier.terms()) {
        postings += term.docFreq();
      }
    }
    return postings;
  }

  @Override
  public boolean equals(Object object) {
    return this == object
        || (object instanceof Spellings other
            && hash == other.hash
            && typosAsBlank == other.typosAsBlank
            && boost == other.boost
            && tiers.equals(other.tiers)
            && scoredAs.equals(other.scoredAs));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    String end = (mayBeBlank() ? ")?@" + typosAsBlank : ")") + (boost == 1 ? "" : "^" + boost);
    return tiers.stream().map(Tier::toString).collect(joining("|", "(", end));
  }

  /** Gathers a word's terms, and keeps the best fit of each. */
  public static final class Builder {
    private record Fit(int typos, float weight) implements Comparable<Fit> {
      @Override
      public int compareTo(Fit other) {
        return typos != other.typos
            ? Integer.compare(typos, other.typos)
            : Float.compare(other.weight, weight);
      }
    }

    private final Map<IndexTerm, Fit> fits = new TreeMap<>();
    private final Map<IndexTerm, Fit> prefixFits = new TreeMap<>();
    private int typosAsBlank = SlotLayout.REQUIRED;

    /** Lets the word be a blank. */
    public Builder addBlank(int typos) {
      typosAsBlank = Math.min(typosAsBlank, typos);
      return this;
    }

    /** Adds a term, or for an {@link IndexTerm#estimate} all the terms that begin with it. */
    public Builder add(IndexTerm term, int typos, float weight) {
      (term.isEstimate() ? prefixFits : fits)
          .merge(term, new Fit(typos, weight), (a, b) -> a.compareTo(b) <= 0 ? a : b);
      return this;
    }

    /** The spellings, with a factor on their score and the terms whose statistics they take. */
    public Spellings build(float boost, List<IndexTerm> scoredAs) {
      Map<Fit, Tier> tiers = new TreeMap<>();
      fits.forEach((term, fit) -> tier(tiers, fit).terms().add(term));
      prefixFits.forEach((prefix, fit) -> tier(tiers, fit).prefixes().add(prefix.bytes));
      assert tiers.isEmpty() || !scoredAs.isEmpty();
      return new Spellings(List.copyOf(tiers.values()), typosAsBlank, boost, scoredAs);
    }

    private static Tier tier(Map<Fit, Tier> tiers, Fit fit) {
      return tiers.computeIfAbsent(
          fit, f -> new Tier(f.typos(), f.weight(), new ArrayList<>(1), new ArrayList<>(0)));
    }
  }
}
