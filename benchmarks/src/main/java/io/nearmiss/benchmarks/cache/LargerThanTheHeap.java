package io.nearmiss.benchmarks.cache;

import static io.nearmiss.benchmarks.TempIndex.FIELD;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempFolder;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.IndexCopy;
import io.nearmiss.sidecar.SidecarCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/**
 * Five million names in a stock index, beside a copy with side-cars. Meant for {@code -Xmx512m}.
 * Usage: {@code LargerThanTheHeap DATA}.
 */
public final class LargerThanTheHeap {
  private static final int NAMES = 5_000_000;

  private LargerThanTheHeap() {}

  /** Prints a row for each kind of search. */
  public static void main(String[] args) throws IOException {
    List<String> names = names(DataSets.fromArguments(args));
    List<String> queries = DataSets.misspelled(names, 5000, 2);
    try (TempFolder folder = new TempFolder()) {
      Path stock = folder.path().resolve("stock");
      Path enriched = folder.path().resolve("enriched");
      try (Directory directory = FSDirectory.open(stock);
          IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
        CachedSearches.add(writer, names);
      }
      SidecarCache.shared().setFolder(folder.path().resolve("cache"), 4L << 30);
      try (ExistingIndex without = ExistingIndex.open(stock)) {
        IndexCopy.of(without).withSection(FIELD, DIndexSection.FASTEST).writeTo(enriched);
        System.out.println(without.reader().leaves().size() + " segments");
        CachedSearches.warmBySearching(without.reader(), queries);
        Table.start("Search", "With side-cars, µs", "Without, µs", "Ratio");
        try (ExistingIndex with = ExistingIndex.open(enriched)) {
          CachedSearches.compare(with.reader(), without.reader(), queries);
        }
        double[] fuzzy =
            SideBySide.micros(queries, CachedSearches.fuzzyTopTen(without.reader(), 2));
        System.out.printf("%nFuzzyQuery at radius 2: %.0f µs%n", fuzzy[0]);
      }
    }
  }

  /** Distinct pairs of surnames, made when they are asked for, since they would fill the heap. */
  private static List<String> names(DataSets data) throws IOException {
    List<String> surnames = data.values("names/us-surnames-2000.tsv.gz");
    return new AbstractList<>() {
      @Override
      public int size() {
        return NAMES;
      }

      @Override
      public String get(int index) {
        // The multiplier shares no factor with the number of pairs, so it permutes them.
        int pair = (int) (index * 61_803_399L % (2000 * 50_000));
        return (surnames.get(pair % 2000) + " " + surnames.get(pair / 2000))
            .toLowerCase(Locale.ROOT);
      }
    };
  }
}
