package io.nearmiss.examples.text;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** The D-index paper's application: the six nearest sentences, with their translations. */
public final class TranslationMemory {
  private record Segment(String source, String translation) {}

  private static final List<Segment> MEMORY =
      List.of(
          new Segment("The file could not be opened.", "Soubor nelze otevřít."),
          new Segment("The file could not be saved.", "Soubor nelze uložit."),
          new Segment("The folder could not be opened.", "Složku nelze otevřít."),
          new Segment("The folder could not be created.", "Složku nelze vytvořit."),
          new Segment("The file was saved.", "Soubor byl uložen."),
          new Segment("The printer could not be found.", "Tiskárnu nelze najít."),
          new Segment("Do you want to save your changes?", "Chcete uložit změny?"),
          new Segment("Enter your password.", "Zadejte heslo."));

  private TranslationMemory() {}

  /** Looks up the sentence that the arguments make. */
  public static void main(String[] args) throws IOException {
    run(args.length > 0 ? String.join(" ", args) : "The folder could not be saved.", System.out);
  }

  static void run(String sentence, PrintStream out) throws IOException {
    try (Directory directory = new ByteBuffersDirectory()) {
      index(directory);
      try (DirectoryReader reader = DirectoryReader.open(directory)) {
        IndexSearcher searcher = new IndexSearcher(reader);
        Query nearest = DIndexQuery.nearest("source", sentence, 6);
        for (ScoreDoc hit : searcher.search(nearest, 6).scoreDocs) {
          Document segment = searcher.storedFields().document(hit.doc);
          int edits = EditDistance.LEVENSHTEIN.between(sentence, segment.get("source"));
          out.println(edits + "\t" + segment.get("source") + "\t" + segment.get("translation"));
        }
      }
    }
  }

  private static void index(Directory directory) throws IOException {
    var codec = new SidecarCodec().with("source", DIndexSection.FASTEST);
    try (var writer = new IndexWriter(directory, new IndexWriterConfig().setCodec(codec))) {
      for (Segment segment : MEMORY) {
        // A StringField keeps the whole sentence as one term.
        writer.addDocument(
            List.of(
                new StringField("source", segment.source(), Store.YES),
                new StoredField("translation", segment.translation())));
      }
    }
  }
}
