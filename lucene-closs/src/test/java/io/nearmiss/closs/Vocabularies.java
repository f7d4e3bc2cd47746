package io.nearmiss.closs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Vocabularies for tests. */
public final class Vocabularies {
  private Vocabularies() {}

  /** From entries such as {@code lemon=500}; one without a count occurs once. */
  public static Vocabulary of(String... entries) {
    Vocabulary.Builder words = Vocabulary.builder();
    for (String entry : entries) {
      String[] parts = entry.split("=", -1);
      words.add(parts[0], parts.length == 1 ? 1 : Long.parseLong(parts[1]));
    }
    return words.build();
  }

  /** Crowded words of very different counts, with typos and typos of typos. */
  public static Map<String, Long> withTypos(Random random, int words) {
    Map<String, Long> counts = new TreeMap<>();
    for (int i = 0; i < words; i++) {
      StringBuilder word = new StringBuilder();
      random.ints(3 + random.nextInt(9), 'a', 'g').forEach(word::appendCodePoint);
      for (long count = 1L << random.nextInt(15); count > 0; count >>= 1 + random.nextInt(9)) {
        counts.merge(word.toString(), count, Long::sum);
        int at = random.nextInt(word.length() - 1);
        char letter = word.charAt(at);
        switch (random.nextInt(word.length() > 3 ? 4 : 3)) {
          case 0 -> word.insert(at, letter);
          case 1 -> word.setCharAt(at, 'z');
          case 2 -> word.deleteCharAt(at).insert(at + 1, letter);
          default -> word.deleteCharAt(at);
        }
      }
    }
    return counts;
  }

  /** The field "word", weighted by "count", in random order and with some deleted documents. */
  public static DirectoryReader index(Map<String, Long> counts, int segments, Random random)
      throws IOException {
    List<String> words = new ArrayList<>(counts.keySet());
    Collections.shuffle(words, random);
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setMergePolicy(NoMergePolicy.INSTANCE)
            .setMaxBufferedDocs(2 * words.size() / segments + 2);
    try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), config)) {
      for (String word : words) {
        writer.addDocument(
            List.of(
                new StringField("word", word, Field.Store.NO),
                new NumericDocValuesField("count", counts.get(word))));
        writer.addDocument(
            List.of(
                new StringField("word", word + "a", Field.Store.NO),
                new StringField("deleted", "yes", Field.Store.NO)));
      }
      writer.deleteDocuments(new Term("deleted", "yes"));
      return DirectoryReader.open(writer);
    }
  }
}
