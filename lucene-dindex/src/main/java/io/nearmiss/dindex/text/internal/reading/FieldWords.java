package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.text.internal.scoring.IndexTerm;
import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Leads from words to the terms of a searched field, which may be their stems. Not thread-safe. */
final class FieldWords {
  /** Puts a finished word before longer ones that begin with it. */
  static final float COMPLETION_WEIGHT = 0.5f;

  /**
   * A beginning with at most so many completions lists them, so that their frequencies and order
   * count. One with more only matches them.
   */
  private static final int MOST_LISTED = 8;

  /** So short a beginning is completed among the stems, and not by stemming every completion. */
  private static final int LETTERS_THAT_STEMS_KEEP = 2;

  /**
   * What begins with some letters.
   *
   * @param documents about how many documents have any of it
   * @param stopWords those of the companion's words that do and that the field leaves out
   */
  record Completions(List<IndexTerm> terms, long documents, List<String> stopWords) {}

  final FieldDictionary dictionary;

  /** The companion's words, or else the field's own. */
  final WordSource source;

  /** The field's terms as they are counted: in this index, or in all shards. */
  private final WordSource counted;

  private final SearchedField field;
  private final Analyzer analyzer;
  private final QueryBudget budget;
  private final Map<String, Completions> completed = new HashMap<>();

  FieldWords(
      SearchedField field,
      FieldDictionary dictionary,
      WordSource counted,
      WordSource source,
      Analyzer analyzer,
      QueryBudget budget) {
    this.field = field;
    this.dictionary = dictionary;
    this.counted = counted;
    this.source = source;
    this.analyzer = analyzer;
    this.budget = budget;
  }

  boolean hasCompanion() {
    return field.companion() != null;
  }

  long docCount() {
    return counted.docCount();
  }

  /** The documents that have a term, given what this index has of it. */
  long count(String term, @Nullable IndexTerm own) throws IOException {
    return counted != dictionary ? counted.count(term) : own == null ? 0 : own.docFreq();
  }

  /** The terms that the field has for a word. */
  List<IndexTerm> termsOf(String word) throws IOException {
    List<IndexTerm> terms = new ArrayList<>(1);
    for (String stem : stemsOf(word)) {
      addTerm(stem, terms);
    }
    return terms;
  }

  /** Whether the field may have a term for a word, which is quicker to tell than which. */
  boolean has(String word) throws IOException {
    for (String stem : stemsOf(word)) {
      if (dictionary.has(stem)) {
        return true;
      }
    }
    return false;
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

  /** Whether a word is one that the field leaves out. */
  boolean isStopWord(String word) {
    return Analysis.isStopWord(analyzer, field.name(), word);
  }

  /** The terms for all words that begin with some letters, or are just those. */
  Completions complete(String beginning) throws IOException {
    Completions completions = completed.get(beginning);
    if (completions == null) {
      Set<String> stems = new TreeSet<>();
      List<String> stopWords = new ArrayList<>();
      if (field.companion() != null && beginning.length() > LETTERS_THAT_STEMS_KEEP) {
        addShorterStems(beginning, stems, stopWords);
      }
      List<IndexTerm> terms = new ArrayList<>();
      long documents = 0;
      for (String stem : stems) {
        addTerm(stem, terms);
        documents += counted.count(stem);
      }
      for (String prefix : prefixesOf(beginning)) {
        documents += addCompletions(prefix, terms);
      }
      budget.hold((long) Alternative.BYTES * (1 + terms.size()));
      completions = new Completions(terms, documents, stopWords);
      completed.put(beginning, completions);
    }
    return completions;
  }

  /** {@code runni} begins {@code running}, but not its stem. */
  private void addShorterStems(String beginning, Set<String> shorter, List<String> stopWords)
      throws IOException {
    String word = source.ceiling(beginning);
    for (; word != null && word.startsWith(beginning); word = source.next()) {
      List<String> stems = stemsOf(word);
      if (stems.isEmpty() && isStopWord(word) && source.count(word) > 0) {
        stopWords.add(word);
      }
      for (String stem : stems) {
        if (!stem.startsWith(beginning) && source.count(word) > 0) {
          shorter.add(stem);
        }
      }
    }
  }

  private List<String> prefixesOf(String beginning) {
    List<String> stems =
        beginning.length() > LETTERS_THAT_STEMS_KEEP ? List.of() : stemsOf(beginning);
    return stems.isEmpty() ? List.of(beginning) : stems;
  }

  /** Returns about how many documents have them. */
  private long addCompletions(String prefix, List<IndexTerm> terms) throws IOException {
    List<String> listed = firstCompletions(prefix, counted);
    if (listed.size() > MOST_LISTED) {
      // Counting them would cost as much as the search: say that each byte leaves a quarter.
      BytesRef bytes = new BytesRef(prefix);
      long guess = Math.max(MOST_LISTED, docCount() >> Math.min(Long.SIZE - 1, 2 * bytes.length));
      terms.add(IndexTerm.estimate(bytes, (int) Math.min(Integer.MAX_VALUE, guess)));
      return guess;
    }
    long documents = 0;
    for (String completion : listed) {
      addTerm(completion, terms);
      documents += counted.count(completion);
    }
    return documents;
  }

  /** All of them, or one more than may be listed. */
  private static List<String> firstCompletions(String prefix, WordSource words) throws IOException {
    List<String> first = new ArrayList<>();
    for (String word = words.ceiling(prefix);
        word != null && word.startsWith(prefix) && first.size() <= MOST_LISTED;
        word = words.next()) {
      first.add(word);
    }
    return first;
  }

  /**
   * Looks up enough words of each beginning that was completed for other shards to know of it, and
   * of how many completions it has.
   */
  void sampleCompletions() throws IOException {
    for (String beginning : completed.keySet()) {
      sample(beginning, source);
      for (String prefix : prefixesOf(beginning)) {
        sample(prefix, dictionary);
      }
    }
  }

  private static void sample(String prefix, WordSource words) throws IOException {
    int live = 0;
    for (String word = words.ceiling(prefix);
        word != null && word.startsWith(prefix) && live <= MOST_LISTED;
        word = words.next()) {
      live += words.count(word) > 0 ? 1 : 0;
    }
  }
}
