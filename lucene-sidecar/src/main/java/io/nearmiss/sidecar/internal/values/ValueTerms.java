package io.nearmiss.sidecar.internal.values;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.cache.Cached;
import io.nearmiss.sidecar.internal.cache.Reservation;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A field's whole values as terms with postings.
 *
 * <p>They come from one {@link ValueTable} in the cache. Where that does not fit, each enum sorts
 * as many of the next values as a small share of the heap holds, and reads the documents again for
 * the window after that.
 *
 * @lucene.internal
 */
public final class ValueTerms extends Terms {
  /** Keeps every array of a table within an int's range. */
  private static final long MOST_PEAK_BYTES = Integer.MAX_VALUE;

  private static final long RESERVATION_STEP = 64 << 10;
  private static final long LEAST_WINDOW_BYTES = 256 << 10;
  private static final AtomicInteger WINDOWS_BEING_READ = new AtomicInteger();

  private final LeafReader reader;
  private final FieldInfo info;
  private final IndexReader.@Nullable CacheHelper core;
  private final Deadline deadline;
  private final long bytesForAllWindows;
  private volatile @Nullable FieldContent content;
  private volatile @Nullable Cached<ValueTable> cached;
  private volatile SoftReference<ValueTable> lastWindow = new SoftReference<>(null);
  private volatile SoftReference<ValueTable> lastMatches = new SoftReference<>(null);

  ValueTerms(
      LeafReader reader,
      FieldInfo info,
      IndexReader.@Nullable CacheHelper core,
      Deadline deadline) {
    this(reader, info, core, deadline, Runtime.getRuntime().maxMemory() / 32);
  }

  ValueTerms(
      LeafReader reader,
      FieldInfo info,
      IndexReader.@Nullable CacheHelper core,
      Deadline deadline,
      long bytesForAllWindows) {
    this.reader = reader;
    this.info = info;
    this.core = core;
    this.deadline = deadline;
    this.bytesForAllWindows = Math.min(bytesForAllWindows, MOST_PEAK_BYTES);
  }

  private record Key(String field) {}

  /** Terms as they are, or if they are whole values, a view whose passes also end at a deadline. */
  public static Terms until(Terms terms, Deadline until) {
    if (!(terms instanceof ValueTerms values) || !until.isTimed()) {
      return terms;
    }
    Deadline during = until.or(values.deadline);
    return new FilterLeafReader.FilterTerms(values) {
      @Override
      public TermsEnum iterator() {
        return values.iterator(null, during);
      }

      @Override
      public long getSumDocFreq() throws IOException {
        return values.totals(during).sumDocFreq();
      }

      @Override
      public int getDocCount() throws IOException {
        return values.totals(during).docCount();
      }
    };
  }

  public Deadline deadline() {
    return deadline;
  }

  FieldContent content() throws IOException {
    FieldContent known = content;
    if (known == null) {
      known = FieldContent.of(reader, info, core, deadline);
      content = known;
    }
    return known;
  }

  /** All the values, or null if the cache cannot have them now. */
  public @Nullable ValueTable table(Deadline during) throws IOException {

    Cached<ValueTable> table = cached;
    if (table == null || !table.tryIncRef()) {
      table =
          core == null
              ? null
              : SegmentCache.acquire(core, new Key(info.name), during, room -> all(room, during));
      cached = table;
    }
    return table == null ? null : table.detach();
  }

  /** The same terms with no need of the reader, or null if the cache cannot have them now. */
  public @Nullable Terms detached(Deadline during) throws IOException {
    ValueTable table = table(during);
    if (table == null) {
      return null;
    }
    ValueTerms view = new ValueTerms(reader, info, null, Deadline.INTERRUPTS);
    view.cached = Cached.permanent(table);
    return view;
  }

  private @Nullable ValueTable all(Reservation reservation, Deadline during) throws IOException {
    LongPredicate fits =
        new LongPredicate() {
          private long reserved;

          @Override
          public boolean test(long peak) {
            if (peak <= reserved) {
              return true;
            }
            reserved = peak + Math.min(peak, RESERVATION_STEP);
            return reservation.resize(peak < MOST_PEAK_BYTES ? reserved : Long.MAX_VALUE);
          }
        };
    ValueTable table = read(ValueTable.Range.ALL, null, fits, false, during);
    return table != null && reservation.resize(table.heapBytes()) ? table : null;
  }

  /** A table whose range holds {@code from}, with the values that may match, or else all. */
  ValueTable window(BytesRef from, @Nullable Predicate<BytesRef> mayMatch, Deadline during)
      throws IOException {
    ValueTable table = table(during);
    if (table == null) {
      table = lastWindow.get();
    }
    if (table != null && table.range().contains(from)) {
      return table;
    }
    WINDOWS_BEING_READ.incrementAndGet();
    try {
      ValueTable.Range rest = new ValueTable.Range(BytesRef.deepCopyOf(from), null);
      table = read(rest, mayMatch, this::fitsWindow, true, during);
    } finally {
      WINDOWS_BEING_READ.decrementAndGet();
    }
    if (mayMatch == null) {
      lastWindow = new SoftReference<>(table);
    } else {
      lastMatches = new SoftReference<>(table);
    }
    return Objects.requireNonNull(table);
  }

  /** The values that a search has just picked, whose documents it is about to ask for. */
  @Nullable ValueTable lastMatches() {
    return lastMatches.get();
  }

  private boolean fitsWindow(long peak) {
    return peak <= Math.min(LEAST_WINDOW_BYTES, bytesForAllWindows)
        || peak * WINDOWS_BEING_READ.get() <= bytesForAllWindows;
  }

  /** When the values stop fitting, narrows the range if it may, and else returns null. */
  private @Nullable ValueTable read(
      ValueTable.Range range,
      @Nullable Predicate<BytesRef> mayMatch,
      LongPredicate fits,
      boolean mayNarrow,
      Deadline during)
      throws IOException {
    FieldValues values = new FieldValues(reader, info, during);
    ValueCollector collector = new ValueCollector(reader.maxDoc(), range);
    int docCount = 0;
    long sumDocFreq = 0;
    long tooLong = 0;
    for (int doc = 0; doc < reader.maxDoc(); doc++) {
      long before = sumDocFreq;
      for (BytesRef value : values.of(doc)) {
        if (value.length > IndexWriter.MAX_TERM_LENGTH) {
          tooLong++;
          continue;
        }
        sumDocFreq++;
        if (collector.range().contains(value) && (mayMatch == null || mayMatch.test(value))) {
          collector.add(doc, value);
          if (!fits.test(collector.peakBytes())) {
            if (!mayNarrow) {
              return null;
            }
            collector = collector.size() > 1 ? collector.lowerHalf() : collector;
          }
        }
      }
      docCount += sumDocFreq > before ? 1 : 0;
    }
    return collector.finish(new ValueTable.Totals(docCount, sumDocFreq, tooLong));
  }

  /** The number of values that are left out because no term could hold them. */
  public long tooLong() throws IOException {
    return totals(deadline).tooLong();
  }

  private ValueTable.Totals totals(Deadline during) throws IOException {
    ValueTable any = lastWindow.get();
    return (any != null ? any : window(new BytesRef(), null, during)).totals();
  }

  @Override
  public TermsEnum iterator() {
    return iterator(null, deadline);
  }

  public TermsEnum iterator(@Nullable Predicate<BytesRef> mayMatch, Deadline during) {
    return new ValueTermsEnum(this, mayMatch, during);
  }

  @Override
  public long size() throws IOException {
    ValueTable table = table(deadline);
    return table == null ? -1 : table.size();
  }

  @Override
  public long getSumTotalTermFreq() throws IOException {
    return getSumDocFreq();
  }

  @Override
  public long getSumDocFreq() throws IOException {
    return totals(deadline).sumDocFreq();
  }

  @Override
  public int getDocCount() throws IOException {
    return totals(deadline).docCount();
  }

  @Override
  public boolean hasFreqs() {
    return false;
  }

  @Override
  public boolean hasOffsets() {
    return false;
  }

  @Override
  public boolean hasPositions() {
    return false;
  }

  @Override
  public boolean hasPayloads() {
    return false;
  }
}
