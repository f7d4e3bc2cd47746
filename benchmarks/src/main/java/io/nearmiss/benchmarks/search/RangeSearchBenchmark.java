package io.nearmiss.benchmarks.search;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TopDocs;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Range search for terms and for documents: {@code java -jar benchmarks.jar -p data=DIR}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp
public class RangeSearchBenchmark {
  @Param("data")
  String data;

  @Param({"words", "sentences"})
  String terms;

  @Param({"1", "2", "4"})
  int radius;

  private TempIndex index;
  private TermSearcher termSearcher;
  private IndexSearcher indexSearcher;
  private List<String> queries;
  private int next;

  /** Builds the index and the queries. */
  @Setup
  public void setUp() throws IOException {
    DataSets sets = new DataSets(Path.of(data));
    List<String> values = terms.equals("words") ? sets.words() : sets.sentences();
    queries = DataSets.misspelled(values, 20_000, radius + 1);
    index = TempIndex.of(values, DIndexSection.FASTEST);
    termSearcher = index.searcher();
    indexSearcher = new IndexSearcher(index.reader());
    indexSearcher.setQueryCache(null);
  }

  /** Deletes the index. */
  @TearDown
  public void tearDown() throws IOException {
    index.close();
  }

  /** All terms within the radius. */
  @Benchmark
  public List<Neighbor> terms() throws IOException {
    return termSearcher.within(nextQuery(), radius);
  }

  /** The ten best documents. */
  @Benchmark
  public TopDocs documents() throws IOException {
    return indexSearcher.search(DIndexQuery.within(TempIndex.FIELD, nextQuery(), radius), 10);
  }

  private String nextQuery() {
    next = (next + 1) % queries.size();
    return queries.get(next);
  }
}
