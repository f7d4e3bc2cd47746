package io.nearmiss.benchmarks.quality;

import edu.mit.simile.vicino.clustering.NGramClusterer;
import edu.mit.simile.vicino.distances.LevenshteinDistance;
import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clustering;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Method;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.dindex.EditDistance;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** The methods that are compared, each with its default settings. */
enum Contender {
  GUARDED("Guarded (default)"),
  SUGGESTIONS("Guarded, all suggestions accepted"),
  CLOSS("CLOSS"),
  GPC("GPC"),
  FUZZY("`FuzzyQuery` expansion"),
  OPENREFINE("OpenRefine nearest neighbour");

  private static final String FIELD = "term";
  private static final int OPENREFINE_BLOCK = 6;
  private static final int OPENREFINE_RADIUS = 1;

  final String title;

  Contender(String title) {
    this.title = title;
  }

  Grouping group(Vocabulary terms) throws IOException {
    Clusterer clusterer = new Clusterer();
    return switch (this) {
      case GUARDED -> of(clusterer.cluster(terms));
      case SUGGESTIONS -> of(clusterer.cluster(terms).accepting(Kind.SUGGESTED));
      case CLOSS -> of(clusterer.withMethod(Method.CLOSS).cluster(terms));
      case GPC -> of(clusterer.withMethod(Method.GPC).cluster(terms));
      case FUZZY -> fuzzy(terms);
      case OPENREFINE -> openRefine(terms);
    };
  }

  static Grouping of(Clustering clustering) {
    Clusters clusters = clustering.clusters();
    return term -> clusters.find(term).map(Cluster::terms).orElse(List.of());
  }

  /** The terms that the query rewrites to: one edit from 3 letters on, and two from 6. */
  private static Grouping fuzzy(Vocabulary terms) throws IOException {
    Directory heap = new ByteBuffersDirectory();
    try (IndexWriter writer = new IndexWriter(heap, new IndexWriterConfig())) {
      for (int i = 0; i < terms.size(); i++) {
        writer.addDocument(List.of(new StringField(FIELD, terms.term(i), Field.Store.NO)));
      }
      writer.forceMerge(1);
    }
    IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(heap));
    return new Grouping() {
      @Override
      public List<String> matesOf(String term) throws IOException {
        return expand(term, edits(term));
      }

      @Override
      public boolean merges(String term) throws IOException {
        // One edit is much the cheaper search, and mostly settles it.
        return expand(term, Math.min(1, edits(term))).size() > 1 || matesOf(term).size() > 1;
      }

      private int edits(String term) {
        return Math.min(2, term.length() / 3);
      }

      private List<String> expand(String term, int edits) throws IOException {
        Set<Term> found = new HashSet<>();
        searcher
            .rewrite(new FuzzyQuery(new Term(FIELD, term), edits))
            .visit(QueryVisitor.termCollector(found));
        return found.stream().map(Term::text).toList();
      }
    };
  }

  private static Grouping openRefine(Vocabulary terms) {
    // Its own distance takes minutes here, so it is spared the pairs that are surely too far.
    LevenshteinDistance distance =
        new LevenshteinDistance() {
          @Override
          public double d(String a, String b) {
            if (Math.abs(a.length() - b.length()) > OPENREFINE_RADIUS) {
              return Math.abs(a.length() - b.length());
            }
            int edits =
                EditDistance.LEVENSHTEIN.between(
                    a.toLowerCase(Locale.ROOT), b.toLowerCase(Locale.ROOT));
            return edits > OPENREFINE_RADIUS ? edits : super.d(a, b);
          }
        };
    NGramClusterer clusterer = new NGramClusterer(distance, OPENREFINE_BLOCK);
    for (int i = 0; i < terms.size(); i++) {
      clusterer.populate(terms.term(i));
    }
    Map<String, Set<String>> mates = new HashMap<>();
    for (Set<Serializable> cluster : clusterer.getClustersSingleThread(OPENREFINE_RADIUS)) {
      Set<String> members = cluster.stream().map(String::valueOf).collect(Collectors.toSet());
      members.forEach(term -> mates.computeIfAbsent(term, t -> new HashSet<>()).addAll(members));
    }
    return term -> mates.getOrDefault(term, Set.of());
  }
}
