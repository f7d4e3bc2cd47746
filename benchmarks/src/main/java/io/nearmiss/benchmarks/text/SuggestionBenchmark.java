package io.nearmiss.benchmarks.text;

import static io.nearmiss.benchmarks.TempIndex.FIELD;

import io.gitlab.rxp90.jsymspell.SymSpell;
import io.gitlab.rxp90.jsymspell.SymSpellBuilder;
import io.gitlab.rxp90.jsymspell.Verbosity;
import io.gitlab.rxp90.jsymspell.api.SuggestItem;
import io.gitlab.rxp90.jsymspell.exceptions.NotInitializedException;
import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.SymSpells;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.suggest.Suggester;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.spell.DirectSpellChecker;
import org.apache.lucene.search.spell.SuggestMode;

/**
 * How often the first suggestion is the word that was meant, and how long it takes. Every engine
 * has the same English words and counts, and may not answer with the misspelling itself.
 */
public final class SuggestionBenchmark {
  private static final int SUGGESTIONS = 5;

  /** DirectSpellChecker reads only document counts, so a word's count becomes a count of those. */
  private static final int DOCUMENTS = 1 << 18;

  private interface Speller {
    List<String> suggest(String word) throws IOException;
  }

  private SuggestionBenchmark() {}

  /** Takes the folder of data sets. */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    Map<String, Long> counts = documentCounts(data.rows("words/english-frequency.tsv.gz"));
    try (TempIndex index = index(counts)) {
      Map<String, Speller> spellers = new LinkedHashMap<>();
      Suggester suggester = new Suggester(index.searcher());
      spellers.put(
          "nearmiss",
          word -> suggester.suggest(word, SUGGESTIONS).stream().map(Neighbor::term).toList());
      spellers.put("DirectSpellChecker", direct(index, 1));
      spellers.put("DirectSpellChecker, no prefix", direct(index, 0));
      spellers.put("jsymspell", symSpell(counts, 2));
      spellers.put("jsymspell, 3 edits", symSpell(counts, 3));
      System.out.println("First suggestion right / among the first five, in percent");
      for (String list : List.of("wikipedia", "aspell", "holbrook")) {
        List<List<String>> pairs = pairs(data, list, counts);
        System.out.printf("%n%s, %d misspellings of known words%n", list, pairs.size());
        for (var speller : spellers.entrySet()) {
          printQuality(speller.getKey(), speller.getValue(), pairs);
        }
      }
      printTimes(spellers, pairs(data, "wikipedia", counts));
    }
  }

  /** The counts scaled so that the rarest words are in one document, and cut off at all of them. */
  private static Map<String, Long> documentCounts(List<List<String>> rows) {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (List<String> row : rows) {
      counts.put(row.get(0), Math.min(DOCUMENTS, 1 + Long.parseLong(row.get(1)) / 50_000));
    }
    return counts;
  }

  private static TempIndex index(Map<String, Long> counts) throws IOException {
    List<String> words = new ArrayList<>(counts.keySet());
    words.sort(Comparator.comparingLong(word -> -counts.getOrDefault(word, 0L)));
    List<Field> fields = new ArrayList<>();
    words.forEach(word -> fields.add(new StringField(FIELD, word, Field.Store.NO)));
    long[] sorted = words.stream().mapToLong(word -> counts.getOrDefault(word, 0L)).toArray();
    var codec = new SidecarCodec().with(FIELD, DIndexSection.FASTEST);
    return new TempIndex(
        new IndexWriterConfig().setCodec(codec).setRAMBufferSizeMB(256),
        writer -> {
          int end = sorted.length;
          for (int doc = 0; doc < DOCUMENTS; doc++) {
            while (end > 0 && sorted[end - 1] <= doc) {
              end--;
            }
            writer.addDocument(fields.subList(0, end));
          }
          writer.forceMerge(1);
        });
  }

  private static Speller direct(TempIndex index, int prefix) {
    DirectSpellChecker checker = new DirectSpellChecker();
    checker.setMinPrefix(prefix);
    checker.setMinQueryLength(1);
    checker.setMaxQueryFrequency(DOCUMENTS);
    return word ->
        Arrays.stream(
                checker.suggestSimilar(
                    new Term(FIELD, word), SUGGESTIONS, index.reader(), SuggestMode.SUGGEST_ALWAYS))
            .map(suggestion -> suggestion.string)
            .toList();
  }

  private static Speller symSpell(Map<String, Long> counts, int edits) {
    SymSpell symSpell =
        SymSpells.build(
            new SymSpellBuilder().setUnigramLexicon(counts).setMaxDictionaryEditDistance(edits));
    return word -> {
      try {
        return symSpell.lookup(word, Verbosity.ALL, false).stream()
            .map(SuggestItem::getSuggestion)
            .filter(suggestion -> !suggestion.equals(word))
            .limit(SUGGESTIONS)
            .toList();
      } catch (NotInitializedException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  private static List<List<String>> pairs(DataSets data, String list, Map<String, Long> counts)
      throws IOException {
    return data.rows("misspellings/" + list + ".tsv").stream()
        .map(row -> row.stream().map(word -> word.toLowerCase(Locale.ROOT)).toList())
        .filter(pair -> counts.containsKey(pair.get(1)) && !pair.get(0).equals(pair.get(1)))
        .toList();
  }

  private static void printQuality(String name, Speller speller, List<List<String>> pairs)
      throws IOException {
    int first = 0;
    int among = 0;
    for (List<String> pair : pairs) {
      int place = speller.suggest(pair.get(0)).indexOf(pair.get(1));
      first += place == 0 ? 1 : 0;
      among += place >= 0 ? 1 : 0;
    }
    System.out.printf(
        Locale.ROOT,
        "  %-30s %5.1f / %5.1f%n",
        name,
        100.0 * first / pairs.size(),
        100.0 * among / pairs.size());
  }

  private static void printTimes(Map<String, Speller> spellers, List<List<String>> pairs)
      throws IOException {
    List<String> words = new ArrayList<>(pairs.stream().map(pair -> pair.get(0)).toList());
    Collections.shuffle(words, new Random(1));
    double[] micros =
        SideBySide.micros(
            words,
            spellers.values().stream()
                .map(speller -> (SideBySide.Engine) word -> speller.suggest(word).size())
                .toArray(SideBySide.Engine[]::new));
    System.out.printf("%nMicroseconds for five suggestions, wikipedia%n");
    int at = 0;
    for (String name : spellers.keySet()) {
      System.out.printf(Locale.ROOT, "  %-30s %7.1f%n", name, micros[at++]);
    }
  }
}
