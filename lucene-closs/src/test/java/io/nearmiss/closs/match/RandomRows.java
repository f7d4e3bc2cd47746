package io.nearmiss.closs.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;

/** Rows of few words of few letters, so that they share many grams and often tie. */
final class RandomRows {
  private static final List<String> KEYS = List.of("", "AB 1", "ab1", "cd", "ef");

  private final Random random;
  private final MatchFields fields;
  private final List<String> words =
      new ArrayList<>(List.of("", "--", "7", "42", "(é)", "李", "𝒜b"));

  RandomRows(Random random, MatchFields fields, int vocabulary) {
    this.random = random;
    this.fields = fields;
    while (words.size() < vocabulary) {
      words.add(word());
    }
  }

  private String word() {
    StringBuilder word = new StringBuilder();
    for (int letters = 1 + random.nextInt(8); letters > 0; letters--) {
      word.append("aaabbcdeFgh".charAt(random.nextInt(11)));
    }
    return word.toString();
  }

  List<String> next() {
    List<String> row = new ArrayList<>();
    for (int cell = 0; cell < fields.compared().size(); cell++) {
      StringJoiner value = new StringJoiner(" ");
      for (int count = 1 + random.nextInt(random.nextInt(30) == 0 ? 40 : 3); count > 0; count--) {
        value.add(random.nextInt(8) == 0 ? word() : words.get(random.nextInt(words.size())));
      }
      row.add(value.toString());
    }
    while (row.size() < fields.names().size()) {
      row.add(KEYS.get(random.nextInt(KEYS.size())));
    }
    return row;
  }

  /** Adds a row under an id. Empty values are left out. */
  static void add(IndexWriter writer, MatchFields fields, List<String> row, int id)
      throws IOException {
    Document document = new Document();
    document.add(new StringField("id", String.valueOf(id), Field.Store.YES));
    document.add(new StringField("third", String.valueOf(id % 3), Field.Store.NO));
    for (int cell = 0; cell < row.size(); cell++) {
      if (!row.get(cell).isEmpty()) {
        document.add(new StringField(fields.names().get(cell), row.get(cell), Field.Store.NO));
      }
    }
    writer.addDocument(document);
  }
}
