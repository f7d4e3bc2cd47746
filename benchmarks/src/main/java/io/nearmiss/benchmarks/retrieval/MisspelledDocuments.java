package io.nearmiss.benchmarks.retrieval;

import static io.nearmiss.benchmarks.TempIndex.FIELD;

import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;

/**
 * Documents made from a labelled vocabulary: every term, misspelled or not, is in as many of them
 * as in its source, chosen at random. Terms without a label get documents of their own, which come
 * last and are not scored.
 */
final class MisspelledDocuments {
  /** The number of files that the vocabulary was counted in. */
  static final int SCORED = 61_627;

  private static final String REAL_WORD = "=";
  private static final String UNKNOWN = "?";

  private final List<List<String>> rows;

  /** The word that each labelled term stands for. */
  private final Map<String, String> meanings = new HashMap<>();

  private final Map<String, List<String>> spellings = new HashMap<>();

  /** Takes rows of term, count and label. */
  MisspelledDocuments(List<List<String>> rows) {
    this.rows = rows;
    Set<String> corrections = rows.stream().map(row -> row.get(2)).collect(Collectors.toSet());
    for (List<String> row : rows) {
      String term = row.get(0);
      String label = corrections.contains(term) ? REAL_WORD : row.get(2);
      if (!label.equals(UNKNOWN)) {
        String meaning = label.equals(REAL_WORD) ? term : label;
        meanings.put(term, meaning);
        spellings.computeIfAbsent(meaning, word -> new ArrayList<>()).add(term);
      }
    }
  }

  /** The labelled terms. */
  List<String> terms() {
    return meanings.keySet().stream().sorted().toList();
  }

  boolean isMisspelled(String term) {
    return !term.equals(meanings.get(term));
  }

  /** The terms that stand for the same word as a labelled one, itself included. */
  List<String> spellingsOf(String term) {
    return spellings.getOrDefault(meanings.get(term), List.of());
  }

  TempIndex index() throws IOException {
    List<List<Field>> documents =
        Stream.<List<Field>>generate(ArrayList::new).limit(2L * SCORED).toList();
    Random random = new Random(1);
    for (List<String> row : rows) {
      Field term = new StringField(FIELD, row.get(0), Field.Store.NO);
      int first = meanings.containsKey(row.get(0)) ? 0 : SCORED;
      // The number of documents is a prime, so any step visits each of them once.
      long doc = random.nextInt(SCORED);
      int step = 1 + random.nextInt(SCORED - 1);
      for (int left = Integer.parseInt(row.get(1)); left > 0; left--, doc += step) {
        documents.get(first + (int) (doc % SCORED)).add(term);
      }
    }
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setCodec(new SidecarCodec().with(FIELD, DIndexSection.FASTEST))
            .setMergePolicy(new LogDocMergePolicy())
            .setRAMBufferSizeMB(256);
    return new TempIndex(
        config,
        writer -> {
          for (List<Field> document : documents) {
            writer.addDocument(document);
          }
          writer.forceMerge(1);
        });
  }
}
