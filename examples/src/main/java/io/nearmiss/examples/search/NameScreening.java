package io.nearmiss.examples.search;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.EditCosts;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Join;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** Every kind of search over a list of names, in an index that stock Lucene wrote. */
public final class NameScreening {
  private static final String[][] PEOPLE = {
    {"Olga Brandt", "de"}, {"Olga Brand", "at"}, {"Helga Brandt", "de"}, {"Oskar Lind", "se"}
  };

  private NameScreening() {}

  /** Prints what each search finds. */
  public static void main(String[] args) throws IOException {
    try (Directory directory = new ByteBuffersDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      for (String[] person : PEOPLE) {
        writer.addDocument(
            List.of(
                new StringField("name", person[0], Store.YES),
                new StringField("country", person[1], Store.NO)));
      }
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        findTerms(reader);
        findDocuments(new IndexSearcher(reader));
      }
    }
  }

  private static void findTerms(IndexReader reader) throws IOException {
    var names = new TermSearcher(reader, "name");
    List<Neighbor> close = names.within("Olga Brant", 1);
    List<Neighbor> best = names.nearest("Oscar Lindt", 1);
    print(close, best);

    Tolerance alike = Tolerance.similarity(90);
    Tolerance oneTypo = Tolerance.radius(1).measuredBy(EditDistance.DAMERAU_LEVENSHTEIN);
    Tolerance oneWord = Tolerance.radius(1).measuredBy(EditDistance.LEVENSHTEIN.overWords());
    print(
        names.within("Helga Brant", alike),
        names.within("Oksar Lind", oneTypo),
        names.within("Oskar Peter Lind", oneWord));

    EditCosts ocr = EditCosts.builder().insert(3).delete(3).substitute(3).pair('0', 'O', 1).build();
    Tolerance misread = Tolerance.radius(2).measuredBy(EditDistance.LEVENSHTEIN.withCosts(ocr));
    print(names.within("0lga Brandt", misread));

    Join.within(names, Tolerance.radius(1)).forEach(System.out::println);
  }

  private static void findDocuments(IndexSearcher searcher) throws IOException {
    Query range = DIndexQuery.within("name", "Olga Brant", 3);
    Query austrian = new TermQuery(new Term("country", "at"));
    Query nearest = DIndexQuery.nearest("name", "Helga Brandt", 1, Tolerance.ANY, austrian);
    System.out.println(searcher.count(range));
    int doc = searcher.search(nearest, 1).scoreDocs[0].doc;
    System.out.println(searcher.storedFields().document(doc).get("name"));
  }

  @SafeVarargs
  private static void print(List<Neighbor>... results) {
    for (List<Neighbor> result : results) {
      System.out.println(result.stream().map(near -> near.term() + " " + near.distance()).toList());
    }
  }
}
