package io.nearmiss.benchmarks.shell;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** The least that a program can do with an index. Usage: {@code BareTermQuery INDEX TERM}. */
public final class BareTermQuery {
  private BareTermQuery() {}

  /** Prints the number of best hits. */
  public static void main(String[] args) throws IOException {
    try (Directory directory = FSDirectory.open(Path.of(args[0]));
        DirectoryReader reader = DirectoryReader.open(directory)) {
      TermQuery query = new TermQuery(new Term("value", args[1]));
      System.out.println(new IndexSearcher(reader).search(query, 10).scoreDocs.length);
    }
  }
}
