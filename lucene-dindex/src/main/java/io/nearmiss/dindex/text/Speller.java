package io.nearmiss.dindex.text;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.dindex.text.Clause.Edge;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** Finds the ways in which one field of an index spells a text's tokens. Not thread-safe. */
final class Speller {
  private static final int LONGEST_SPLIT_WORD = 64;

  /** So short a beginning is completed among the stems, and not by stemming every completion. */
  private static final int LETTERS_THAT_STEMS_KEEP = 2;

  private final IndexSearcher searcher;
  private final IndexReader reader;
  private final @Nullable QueryTimeout timeout;
  private final Deadline deadline;
  private final SearchedField field;
  private final Leeway leeway;
  private final Analyzer analyzer;
  private final boolean hasPositions;

  /** The field that typos come from, with its dictionary in each segment. */
  private final String source;

  private final List<TermsEnum> dictionaries = new ArrayList<>();
  private @Nullable TermSearcher neighbors;

  /** The nodes inside split words count down, to keep clear of the analyzer's. */
  private int lastNewNode;

  Speller(IndexSearcher searcher, SearchedField field, Leeway leeway, Analyzer analyzer)
      throws IOException {
    this.searcher = searcher;
    this.reader = searcher.getIndexReader();
    this.timeout = searcher.getTimeout();
    this.deadline = TimedOutException.deadline(timeout);
    deadline.check();
    this.field = field;
    this.leeway = leeway;
    this.analyzer = analyzer;
    source = Objects.requireNonNullElse(field.companion(), field.name());
    List<Terms> searched = termsOf(field.name());
    hasPositions = searched.stream().allMatch(Terms::hasPositions);
    for (Terms terms : termsOf(source)) {
      dictionaries.add(terms.iterator());
    }
    // Highlighters run a query on one field of one document, where a companion is never at hand.
    if (dictionaries.isEmpty() && !searched.isEmpty() && reader.maxDoc() > 1) {
      // It refuses a companion that the index lacks, and names the fields that there are.
      neighbors();
    }
  }

  private List<Terms> termsOf(String name) throws IOException {
    List<Terms> all = new ArrayList<>();
    for (LeafReaderContext leaf : reader.leaves()) {
      SegmentTerms segment = SegmentTerms.of(leaf.reader(), name);
      if (segment != null) {
        all.add(segment.terms());
      }
    }
    return all;
  }

  boolean hasPositions() {
    return hasPositions;
  }

  /** A token with its synonyms, variants and typos. */
  Edge whole(Token token) throws IOException {
    Word.Builder word = new Word.Builder();
    token.terms().forEach((term, weight) -> word.add(term, 0, weight));
    if (token.isStopWord()) {
      word.addStopWord(0);
    }
    if (canLookUp()) {
      for (String typed : token.typed()) {
        for (String variant : leeway.variants().of(searcher, source, typed)) {
          add(word, variant, 0, Variants.WEIGHT);
        }
        int allowed = leeway.typos().allowedIn(typed, token.isCode());
        List<Neighbor> dropped = addNeighbors(word, typed, allowed, 0, token.isUnfinished());
        addStopWords(word, typed, allowed, dropped);
      }
    }
    return new Edge(token.from(), token.to(), token.width(), word.build());
  }

  /** A word that the index lacks may be a stop word misspelled or begun: sand is not and. */
  private void addStopWords(Word.Builder word, String typed, int allowed, List<Neighbor> dropped)
      throws IOException {
    if (dropped.isEmpty() || exists(typed)) {
      return;
    }
    for (Neighbor near : dropped) {
      if ((near.distance() == 0 || Typos.DISTANCE.between(typed, near.term()) <= allowed)
          && Analysis.isStopWord(analyzer, field.name(), near.term())) {
        word.addStopWord(near.distance());
      }
    }
  }

  /** Two edges for each way to cut a token into words of the index, at the cost of one typo. */
  List<Edge> split(Token token) throws IOException {
    if (!hasPositions || !maySplitOrJoin(token) || leeway.allowedIn(token) == 0) {
      return List.of();
    }
    String typed = token.typed().get(0);
    List<Edge> edges = new ArrayList<>();
    for (int at = 1; at < typed.length() && typed.length() <= LONGEST_SPLIT_WORD; at++) {
      String head = typed.substring(0, at);
      String tail = typed.substring(at);
      // With one letter more the head matches by a typo anyway, and that letter begins many terms.
      boolean goesOn =
          token.isUnfinished()
              && (tail.length() > 1 || head.length() < leeway.typos().requiredPrefix);
      // The longer part is the less likely to be a word, so it is asked for first.
      boolean headFirst = head.length() > tail.length();
      if (!Character.isLowSurrogate(tail.charAt(0))
          && (goesOn
              ? exists(head) && begins(tail)
              : exists(headFirst ? head : tail) && exists(headFirst ? tail : head))) {
        edges.add(new Edge(token.from(), --lastNewNode, 1, exactly(head, 1, false)));
        edges.add(new Edge(lastNewNode, token.to(), token.width(), exactly(tail, 0, goesOn)));
      }
    }
    return edges;
  }

  /** A token and the next written as one word, at the cost of one typo, if the index has that. */
  List<Edge> joined(Token first, Token second) throws IOException {
    if (first.width() > 1
        || first.span().end() > second.span().start()
        || !maySplitOrJoin(first)
        || !maySplitOrJoin(second)) {
      return List.of();
    }
    String both = first.typed().get(0) + second.typed().get(0);
    if (leeway.typos().allowedIn(both, first.isCode() || second.isCode()) == 0
        || !(second.isUnfinished() || exists(both))) {
      return List.of();
    }
    Word word = exactly(both, 1, second.isUnfinished());
    return List.of(new Edge(first.from(), second.to(), second.width(), word));
  }

  private boolean maySplitOrJoin(Token token) throws IOException {
    return leeway.splitsAndJoins() && !token.typed().isEmpty() && canLookUp();
  }

  private boolean canLookUp() throws IOException {
    deadline.check();
    return !dictionaries.isEmpty();
  }

  private TermSearcher neighbors() throws IOException {
    if (neighbors == null) {

      TermSearcher untimed = new TermSearcher(reader, source);
      neighbors = timeout == null ? untimed : untimed.withTimeout(timeout);
    }
    return neighbors;
  }

  private Word exactly(String text, int typos, boolean isUnfinished) throws IOException {
    Word.Builder word = new Word.Builder();
    add(word, text, typos, 1);
    addNeighbors(word, text, 0, typos, isUnfinished);
    return word.build();
  }

  /** Returns those of the companion's words for which the searched field has no term. */
  private List<Neighbor> addNeighbors(
      Word.Builder word, String typed, int allowed, int typosSoFar, boolean isUnfinished)
      throws IOException {
    if (allowed == 0 && !isUnfinished) {
      return List.of();
    }
    if (allowed == 0 && (field.companion() == null || typed.length() <= LETTERS_THAT_STEMS_KEEP)) {
      List<String> stems = termsFor(typed);
      (stems.isEmpty() ? List.of(typed) : stems).forEach(s -> word.addCompletions(s, typosSoFar));
      return List.of();
    }
    Tolerance tolerance = leeway.typos().tolerance(allowed);
    List<Neighbor> dropped = new ArrayList<>();
    float weight = isUnfinished ? Word.COMPLETION_WEIGHT : 1;
    Consumer<Neighbor> adder =
        near -> {
          if (!add(word, near.term(), typosSoFar + near.distance(), weight)) {
            dropped.add(near);
          }
        };
    if (isUnfinished) {
      neighbors()
          .forEachWithin(
              typed,
              tolerance.asPrefix(),
              field.companion() == null ? new Beginnings(typed, leeway.typos(), word) : adder);
    } else {
      for (Neighbor near : neighbors().within(typed, tolerance)) {
        deadline.check();
        adder.accept(near);
      }
    }
    return dropped;
  }

  private boolean add(Word.Builder word, String spelling, int typos, float weight) {
    List<String> terms = termsFor(spelling);
    terms.forEach(term -> word.add(term, typos, weight));
    return !terms.isEmpty();
  }

  /** A word of the source field as the searched field holds it. */
  private List<String> termsFor(String spelling) {
    return field.companion() == null
        ? List.of(spelling)
        : Analysis.stems(analyzer, field.name(), spelling);
  }

  private boolean begins(String beginning) throws IOException {
    BytesRef prefix = new BytesRef(beginning);
    for (TermsEnum dictionary : dictionaries) {
      if (dictionary.seekCeil(prefix) != TermsEnum.SeekStatus.END
          && StringHelper.startsWith(dictionary.term(), prefix)) {
        return true;
      }
    }
    return false;
  }

  private boolean exists(String spelling) throws IOException {
    BytesRef term = new BytesRef(spelling);
    for (TermsEnum dictionary : dictionaries) {
      if (dictionary.seekExact(term)) {
        return true;
      }
    }
    return false;
  }
}
