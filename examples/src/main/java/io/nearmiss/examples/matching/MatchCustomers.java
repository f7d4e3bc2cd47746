package io.nearmiss.examples.matching;

import io.nearmiss.closs.match.MatchBatch;
import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchOutcome;
import io.nearmiss.closs.match.MatchQuery;
import io.nearmiss.closs.match.MatchSearcher;
import io.nearmiss.closs.match.MatchSection;
import io.nearmiss.closs.match.ScoredMatch;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Finds the customer behind a name as someone else has written it. */
public final class MatchCustomers {
  static final List<List<String>> CUSTOMERS =
      List.of(
          List.of("Lindqvist, Marta", "LS1 4AB"),
          List.of("Marta Lindgren", "LS1 4AB"),
          List.of("Joseph Okafor", "LS1 4AB"),
          List.of("Joseph Okafor", "YO1 7HH"));

  private MatchCustomers() {}

  /** Prints a match and why it is one. */
  public static void main(String[] args) throws IOException {
    try (DirectoryReader reader = index()) {
      ScoredMatch match = byName(reader);
      System.out.println(match.value() + "\n" + match.explanation());
    }
  }

  static DirectoryReader index() throws IOException {
    var codec = new SidecarCodec().with("name", MatchSection.INSTANCE);
    var config = new IndexWriterConfig().setCodec(codec);
    try (var writer = new IndexWriter(new ByteBuffersDirectory(), config)) {
      for (List<String> customer : CUSTOMERS) {
        writer.addDocument(
            List.of(
                new StringField("name", customer.get(0), Store.YES),
                new StringField("postcode", customer.get(1), Store.YES)));
      }
      return DirectoryReader.open(writer);
    }
  }

  static ScoredMatch byName(IndexReader reader) throws IOException {
    MatchSearcher names = new MatchSearcher(reader, "name");
    List<ScoredMatch> best = names.best("Marta Lindquist", 3);
    return best.get(0);
  }

  static Query byRecord() {
    MatchFields fields = MatchFields.of("name").withEqual("postcode");
    return new MatchQuery(fields, List.of("J. Okafor", "yo1 7hh"), 1)
        .withMinConfidence(ScoredMatch.LIKELY);
  }

  static List<MatchOutcome> wholeTable(List<List<String>> orders) throws IOException {
    MatchSearcher customers = MatchSearcher.ofRows(MatchFields.of("name", "postcode"), CUSTOMERS);
    return new MatchBatch(customers).withOneToOne().match(orders);
  }
}
