package io.nearmiss.dindex.text;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/**
 * The terms that may stand for one word of the text. They score as one term.
 *
 * @param tiers the terms, best first
 * @param typosAsStopWord with how many typos it is a word that the field leaves out
 */
record Word(List<Word.Tier> tiers, int typosAsStopWord) {
  /** Puts a finished word before longer ones that begin with it. */
  static final float COMPLETION_WEIGHT = 0.5f;

  /**
   * How well a term stands for the word.
   *
   * @param weight a factor on its frequency in a document
   */
  record Fit(int typos, float weight) implements Comparable<Fit> {
    @Override
    public int compareTo(Fit other) {
      return typos != other.typos
          ? Integer.compare(typos, other.typos)
          : Float.compare(other.weight, weight);
    }
  }

  /** Receives an enum that stands on a term. */
  interface TermVisitor {
    void visit(TermsEnum term) throws IOException;
  }

  /**
   * Terms that fit equally well, in dictionary order.
   *
   * @param arePrefixes whether the longer terms that begin with these are meant instead
   */
  record Tier(Fit fit, List<BytesRef> terms, boolean arePrefixes) {
    /** Visits those that a dictionary has. */
    void forEachIn(TermsEnum dictionary, TermVisitor visitor) throws IOException {
      for (BytesRef term : terms) {
        if (arePrefixes) {
          forEachCompletion(term, dictionary, visitor);
        } else if (dictionary.seekExact(term)) {
          visitor.visit(dictionary);
        }
      }
    }

    private static void forEachCompletion(
        BytesRef prefix, TermsEnum dictionary, TermVisitor visitor) throws IOException {
      BytesRef term =
          switch (dictionary.seekCeil(prefix)) {
            case FOUND -> dictionary.next();
            case NOT_FOUND -> dictionary.term();
            case END -> null;
          };
      for (; term != null && StringHelper.startsWith(term, prefix); term = dictionary.next()) {
        visitor.visit(dictionary);
      }
    }

    @Override
    public String toString() {
      String suffix = (arePrefixes ? "*" : "") + (fit.typos() == 0 ? "" : "@" + fit.typos());
      return terms.stream().map(term -> term.utf8ToString() + suffix).collect(joining("|"));
    }
  }

  /** Gathers a word's terms, and keeps the best fit of each. */
  static final class Builder {
    private final Map<String, Fit> fits = new HashMap<>();
    private final Map<String, Fit> prefixes = new HashMap<>();

    private int typosAsStopWord = CoverQuery.REQUIRED;

    void addStopWord(int typos) {
      typosAsStopWord = Math.min(typosAsStopWord, typos);
    }

    void add(String term, int typos, float weight) {
      fits.merge(term, new Fit(typos, weight), Builder::better);
    }

    /** Adds all that begins with a prefix, which may be too many terms to list. */
    void addCompletions(String prefix, int typos) {
      prefixes.merge(prefix, new Fit(typos, COMPLETION_WEIGHT), Builder::better);
    }

    Word build() {
      List<Tier> tiers = new ArrayList<>();
      addTiers(fits, false, tiers);
      addTiers(prefixes, true, tiers);
      tiers.sort(Comparator.comparing(Tier::fit));
      return new Word(tiers, typosAsStopWord);
    }

    private static void addTiers(Map<String, Fit> fits, boolean arePrefixes, List<Tier> tiers) {
      Map<Fit, List<BytesRef>> byFit = new TreeMap<>();
      fits.forEach(
          (term, fit) ->
              byFit.computeIfAbsent(fit, f -> new ArrayList<>()).add(new BytesRef(term)));
      byFit.forEach(
          (fit, terms) -> {
            terms.sort(null);
            tiers.add(new Tier(fit, terms, arePrefixes));
          });
    }

    private static Fit better(Fit a, Fit b) {
      return a.compareTo(b) <= 0 ? a : b;
    }
  }

  boolean mayBeStopWord() {
    return typosAsStopWord < CoverQuery.REQUIRED;
  }

  @Override
  public String toString() {
    String end = mayBeStopWord() ? ")?@" + typosAsStopWord : ")";
    return tiers.stream().map(Tier::toString).collect(joining("|", "(", end));
  }
}
