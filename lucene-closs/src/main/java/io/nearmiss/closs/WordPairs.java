package io.nearmiss.closs;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.Checkpoint;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/**
 * For each word that could be a typo, the common words that are near enough to matter. The search
 * starts from the common words, which are the fewer, in a D-index of the others.
 */
final class WordPairs {
  /** A word that occurs this often is common. */
  static final int COMMON = 3;

  /** Two edits are considered from a word this long to one this many times as frequent. */
  private static final int TWO_EDIT_LENGTH = 7;

  private static final int TWO_EDIT_RATIO = 32;
  static final int SHORTEST = 4;
  static final int LONGEST = 64;
  static final EditDistance EDITS = EditDistance.LEVENSHTEIN.withTranspositions();

  private static final Tolerance ONE_EDIT = Tolerance.radius(1).measuredBy(EDITS);
  private static final Tolerance TWO_EDITS = Tolerance.radius(2).measuredBy(EDITS);
  private static final String FIELD = "word";
  private static final int[] NONE = {};

  private final Vocabulary words;
  private final long leastCount;

  /** For each word, its neighbours' places, complemented for those two edits away. */
  private final int[][] neighbors;

  WordPairs(Vocabulary words, Workers workers) throws IOException {
    this.words = words;
    leastCount = words.counts().min().orElse(0);
    int[] centres =
        IntStream.range(0, words.size())
            .filter(i -> isCentre(words.term(i), words.count(i)))
            .toArray();
    int[][] found = centres.length == 0 ? new int[0][] : search(centres, workers);
    int[] unfilled = new int[words.size()];
    for (int[] ofCentre : found) {
      for (int word : ofCentre) {
        unfilled[word < 0 ? ~word : word]++;
      }
    }
    neighbors = new int[words.size()][];
    Arrays.setAll(neighbors, word -> unfilled[word] == 0 ? NONE : new int[unfilled[word]]);
    for (int i = 0; i < centres.length; i++) {
      for (int near : found[i]) {
        int word = near < 0 ? ~near : near;
        neighbors[word][--unfilled[word]] = near < 0 ? ~centres[i] : centres[i];
      }
    }
  }

  /** Whether a word may be taken for a typo at all. Codes and numbers never are. */
  static boolean isJudged(String word) {
    int length = 0;
    for (int at = 0; at < word.length(); length++) {
      int next = word.codePointAt(at);
      if (Character.isDigit(next)) {
        return false;
      }
      at += Character.charCount(next);
    }
    return length >= SHORTEST && length <= LONGEST;
  }

  static boolean isCentre(String word, long count) {
    return count >= COMMON && word.codePointCount(0, word.length()) <= LONGEST;
  }

  /** The most edits that a pair with this word may have. */
  static int reach(String word) {
    return word.codePointCount(0, word.length()) >= TWO_EDIT_LENGTH ? 2 : 1;
  }

  /** How far to look for a word's centres. */
  static Tolerance fromWord(String word) {
    return reach(word) == 2 ? TWO_EDITS : ONE_EDIT;
  }

  /** How far to look for a centre's typos, among words that have at least some count. */
  static Tolerance fromCentre(String centre, long count, long leastCount) {
    return count / TWO_EDIT_RATIO >= Math.max(1, leastCount) ? fromWord(centre) : ONE_EDIT;
  }

  /** Whether a neighbour of a word has any bearing on it. */
  static boolean matters(String word, long count, Neighbor centre) {
    return isCentre(centre.term(), centre.count())
        && (centre.distance() == 1
            || (centre.distance() == 2
                && centre.count() / TWO_EDIT_RATIO >= Math.max(1, count)
                && reach(word) == 2
                && reach(centre.term()) == 2));
  }

  /** The neighbours that matter to the word at a place, in no particular order. */
  List<Neighbor> commonNeighbors(int word) {
    List<Neighbor> common = new ArrayList<>(neighbors[word].length);
    for (int near : neighbors[word]) {
      int centre = near < 0 ? ~near : near;
      common.add(new Neighbor(words.term(centre), near < 0 ? 2 : 1, words.count(centre)));
    }
    return common;
  }

  private int[][] search(int[] centres, Workers workers) throws IOException {
    workers.report("indexing words", 0, 1);
    Map<String, Integer> places = new HashMap<>(words.size() * 4 / 3 + 1);
    List<String> judged = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      Checkpoint.INTERRUPTS.check();
      if (isJudged(words.term(i))) {
        places.put(words.term(i), i);
        judged.add(words.term(i));
      }
    }
    int[][] found = new int[centres.length][];
    try (Directory directory = index(judged);
        DirectoryReader reader = DirectoryReader.open(directory)) {
      workers.report("indexing words", 1, 1);
      TermSearcher searcher = new TermSearcher(reader, FIELD);
      workers.run(
          "finding pairs",
          centres.length,
          (worker, i) -> found[i] = near(centres[i], searcher, places));
    }
    return found;
  }

  private int[] near(int centre, TermSearcher searcher, Map<String, Integer> places)
      throws IOException {
    String text = words.term(centre);
    long count = words.count(centre);
    List<Neighbor> hits = searcher.within(text, fromCentre(text, count, leastCount));
    int[] near = new int[hits.size()];
    int size = 0;
    for (Neighbor hit : hits) {
      Integer word = places.get(hit.term());
      if (word != null
          && matters(hit.term(), words.count(word), new Neighbor(text, hit.distance(), count))) {
        near[size++] = hit.distance() == 1 ? word : ~word;
      }
    }
    return Arrays.copyOf(near, size);
  }

  /** One document that holds all the words, since only their dictionary is wanted. */
  private static Directory index(List<String> words) throws IOException {
    FieldType type = new FieldType(StringField.TYPE_NOT_STORED);
    type.setTokenized(true);
    Directory directory = new ByteBuffersDirectory();
    IndexWriterConfig config =
        new IndexWriterConfig(null)
            .setCodec(new SidecarCodec().with(FIELD, DIndexSection.FASTEST))
            .setUseCompoundFile(false);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      writer.addDocument(List.of(new Field(FIELD, new Words(words.iterator()), type)));
    }
    return directory;
  }

  private static final class Words extends TokenStream {
    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final Iterator<String> words;

    Words(Iterator<String> words) {
      this.words = words;
    }

    @Override
    public boolean incrementToken() throws IOException {
      Checkpoint.INTERRUPTS.check();
      clearAttributes();
      boolean more = words.hasNext();
      if (more) {
        term.append(words.next());
      }
      return more;
    }
  }
}
