package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.text.internal.scoring.IndexTerm;
import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.util.BytesRef;

/** Leads from words to the terms of a searched field, which may be their stems. Not thread-safe. */
final class FieldWords {
  /** Puts a finished word before longer ones that begin with it. */
  static final float COMPLETION_WEIGHT = 0.5f;

  /**
   * A beginning with at most so many completions lists them, so that their frequencies and order
   * count. One with more only matches them.
   */
  private static final int MOST_LISTED = Integer.getInteger("listed", 32);

  /** So short a beginning is completed among the stems, and not by stemming every completion. */
  private static final int LETTERS_THAT_STEMS_KEEP = 2;

  /**
   * What begins with some letters.
   *
   * @param stopWords those of the companion's words that do and that the field leaves out
   */
  record Completions(List<IndexTerm> terms, List<String> stopWords) {
    long documents() {
      return terms.stream().mapToLong(IndexTerm::docFreq).sum();
    }
  }

  final SearchedField field;
  final FieldDictionary dictionary;

  /** The companion's words, or else the field's own. */
  final WordSource source;

  private final Analyzer analyzer;
  private final QueryBudget budget;
  private final Map<String, Completions> completed = new HashMap<>();

  FieldWords(
      SearchedField field,
      FieldDictionary dictionary,
      WordSource source,
      Analyzer analyzer,
      QueryBudget budget) {
    this.field = field;
    this.dictionary = dictionary;
    this.source = source;
    this.analyzer = analyzer;
    this.budget = budget;
  }

  /** The terms that the field has for a word. */
  List<IndexTerm> termsOf(String word) throws IOException {
    List<IndexTerm> terms = new ArrayList<>(1);
    for (String stem : stemsOf(word)) {
      addTerm(stem, terms);
    }
    return terms;
  }

  private List<String> stemsOf(String word) {
    return field.companion() == null ? List.of(word) : Analysis.stems(analyzer, field.name(), word);
  }

  private void addTerm(String text, Collection<IndexTerm> terms) throws IOException {
    IndexTerm term = dictionary.term(text);
    if (term != null) {
      terms.add(term);
    }
  }

  /** Whether a word of the companion is one that the field leaves out. */
  boolean isStopWord(String word) {
    return field.companion() != null && Analysis.isStopWord(analyzer, field.name(), word);
  }

  /** The terms for all words that begin with some letters, or are just those. */
  Completions complete(String beginning) throws IOException {
    Completions completions = completed.get(beginning);
    if (completions == null) {
      Set<IndexTerm> terms = new LinkedHashSet<>();
      List<String> stopWords = new ArrayList<>();
      if (field.companion() != null && beginning.length() > LETTERS_THAT_STEMS_KEEP) {
        addShorterStems(beginning, terms, stopWords);
      }
      List<String> stems =
          beginning.length() > LETTERS_THAT_STEMS_KEEP ? List.of() : stemsOf(beginning);
      List<IndexTerm> all = new ArrayList<>(terms);
      for (String prefix : stems.isEmpty() ? List.of(beginning) : stems) {
        addCompletions(prefix, all);
      }
      budget.hold((long) Alternative.BYTES * (1 + all.size()));
      completions = new Completions(all, stopWords);
      completed.put(beginning, completions);
    }
    return completions;
  }

  /** {@code runni} begins {@code running}, but not its stem. */
  private void addShorterStems(String beginning, Set<IndexTerm> terms, List<String> stopWords)
      throws IOException {
    String word = source.ceiling(beginning);
    for (; word != null && word.startsWith(beginning); word = source.next()) {
      List<String> stems = stemsOf(word);
      if (stems.isEmpty() && isStopWord(word) && source.count(word) > 0) {
        stopWords.add(word);
      }
      for (String stem : stems) {
        if (!stem.startsWith(beginning) && source.count(word) > 0) {
          addTerm(stem, terms);
        }
      }
    }
  }

  private void addCompletions(String prefix, List<IndexTerm> terms) throws IOException {
    List<String> listed = new ArrayList<>();
    String term = dictionary.ceiling(prefix);
    for (; term != null && term.startsWith(prefix); term = dictionary.next()) {
      if (listed.size() == MOST_LISTED) {
        // Counting them would cost as much as the search: say that each byte leaves a quarter.
        BytesRef bytes = new BytesRef(prefix);
        int guess = dictionary.docCount() >> Math.min(Integer.SIZE - 1, 2 * bytes.length);
        terms.add(IndexTerm.estimate(bytes, Math.max(guess, MOST_LISTED)));
        return;
      }
      listed.add(term);
    }
    for (String completion : listed) {
      addTerm(completion, terms);
    }
  }
}
