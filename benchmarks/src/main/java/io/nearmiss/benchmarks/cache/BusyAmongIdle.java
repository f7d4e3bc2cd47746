package io.nearmiss.benchmarks.cache;

import static io.nearmiss.benchmarks.TempIndex.FIELD;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.SidecarWarmer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.util.IOUtils;

/**
 * An index that comes to a cache which 49 others have filled, beside its twin with a cache of its
 * own. Neither cache has a folder. Meant for {@code -Xmx512m}. Usage: {@code BusyAmongIdle DATA}.
 */
public final class BusyAmongIdle {
  private static final int IDLE = 49;
  private static final int NAMES_EACH = 50_000;

  private BusyAmongIdle() {}

  /** Prints a row for each kind of search. */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    SidecarWarmer warmer = new SidecarWarmer().with(FIELD, DIndexSection.FASTEST);
    List<String> names = data.names(NAMES_EACH, IDLE);
    List<TempIndex> idle = new ArrayList<>();
    try (TempIndex alone = TempIndex.of(names, Codec.getDefault());
        TempIndex busy = TempIndex.of(names, Codec.getDefault())) {
      while (idle.size() < IDLE) {
        idle.add(TempIndex.of(data.names(NAMES_EACH, idle.size()), Codec.getDefault()));
      }
      warmer.withCache(new SidecarCache(SidecarCache.budget())).warmAll(alone.reader());
      int fitted = 0;
      for (TempIndex index : idle) {
        fitted += warmer.warmAll(index.reader()).ready();
      }
      System.out.println(fitted + " of the idle indexes fit the cache");

      List<String> queries = DataSets.misspelled(names, 5000, 2);
      CachedSearches.warmBySearching(busy.reader(), queries);
      Table.start("Search", "Alone, µs", "Beside 49 idle indexes, µs", "Ratio");
      CachedSearches.compare(alone.reader(), busy.reader(), queries);
    } finally {
      IOUtils.close(idle);
    }
  }
}
