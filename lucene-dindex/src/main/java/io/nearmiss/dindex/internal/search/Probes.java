package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.BlockInput;
import io.nearmiss.dindex.internal.format.KeyTable;
import io.nearmiss.dindex.internal.format.LengthGroup;
import io.nearmiss.dindex.internal.format.ProbeSink;
import io.nearmiss.dindex.internal.format.Sketcher;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.dindex.internal.symbols.Symbols;
import java.io.IOException;
import org.apache.lucene.util.ArrayUtil;

/**
 * One search's look-ups, or <em>probes</em>, in key tables. A probe finds a bucket of entries. An
 * entry whose tag is near the query's is a <em>hit</em>, and a term with enough hits is a
 * candidate.
 *
 * <p>All keys are gathered before any is looked up, and each step is then taken for all of them, so
 * that their cache misses overlap.
 */
final class Probes implements ProbeSink {
  private static final int CHUNK = 512;

  /** For so few entries, sketching a long query costs more than it saves. */
  private static final int FEW_ENTRIES = 8;

  /** Probes of tables that hold the same terms, and what makes one of those a candidate. */
  private static final class Scope {
    int endProbe;
    int tableFirst;
    int tableSize;
    int fromGroup;
    int endGroup;
    int gap;
    int hitsNeeded;
  }

  /**
   * For each probe, the offset of its bucket's bounds; after {@link #findBuckets}, the bucket's
   * size.
   */
  private long[] slots = new long[64];

  /** For each probe, the offset of its table's entries; afterwards, of its bucket's. */
  private long[] entryOffsets = new long[64];

  private int size;
  private int tableFirst;
  private int tableSize;
  private Scope[] scopes = new Scope[0];
  private int scopeCount;
  private final byte[] chunk = new byte[CHUNK * Long.BYTES + Symbols.PADDING];
  private final byte[] sketchSpace = new byte[Sketcher.MAX_BITS];

  /** The query's tag, where the entries of the current scope have theirs. */
  private long tag;

  private int termMask;
  private int entryBytes;

  private final HitCounts hits = new HitCounts();

  /** The terms of a scope that are hit often enough. */
  private int[] found = new int[2 * CHUNK];

  @Override
  public void add(KeyTable table, long key) {
    if (size == slots.length) {
      slots = ArrayUtil.growExact(slots, 2 * size);
      entryOffsets = ArrayUtil.growExact(entryOffsets, 2 * size);
    }
    slots[size] = table.slot(key);
    entryOffsets[size++] = table.entries();
    tableFirst = table.first();
    tableSize = table.size();
  }

  /**
   * Says which groups the probes since the last call are after.
   *
   * @param gap the least difference in length between those groups and the query
   * @param hitsNeeded how many of the probes lead to any term that matches
   */
  void endScope(int fromGroup, int endGroup, int gap, int hitsNeeded) {
    if (scopeCount == scopes.length) {
      scopes = ArrayUtil.growExact(scopes, scopeCount + 1);
      scopes[scopeCount] = new Scope();
    }
    Scope scope = scopes[scopeCount++];
    scope.endProbe = size;
    scope.tableFirst = tableFirst;
    scope.tableSize = tableSize;
    scope.fromGroup = fromGroup;
    scope.endGroup = endGroup;
    scope.gap = gap;
    scope.hitsNeeded = hitsNeeded;
  }

  /** Looks all keys up and forgets them. Proposes each term that they lead to once. */
  void run(SearchState search, EncodedQuery query, int edits, CandidateSink proposals)
      throws IOException {
    assert size == (scopeCount == 0 ? 0 : scopes[scopeCount - 1].endProbe)
        : "a scope was not ended";
    entryBytes = search.block.entryBytes;
    Sketcher tagSketcher = search.block.tagSketcher;
    boolean tagged = findBuckets(search.in) > FEW_ENTRIES;
    long sketch = tagged ? tagSketcher.sketch(query.symbols, 0, query.length, sketchSpace) : 0;
    for (int s = 0, from = 0; s < scopeCount; from = scopes[s++].endProbe) {
      Scope scope = scopes[s];
      int maxFlips = tagged ? tagSketcher.maxFlips(edits, scope.gap, query.swaps) : Long.SIZE;
      int termBits = KeyTable.termBits(scope.tableSize);
      tag = sketch << termBits;
      termMask = (1 << termBits) - 1;
      hits.start(scope.tableSize, scope.hitsNeeded);
      int terms = readBuckets(search, from, scope.endProbe, maxFlips);
      propose(search.block.groups, scope, terms, proposals);
    }
    size = 0;
    scopeCount = 0;
  }

  /** The size of the buffer that grows with the candidates. */
  long bytesHeld() {
    return (long) found.length * Integer.BYTES;
  }

  /** Returns the number of entries in the buckets. */
  private long findBuckets(BlockInput in) throws IOException {
    for (int i = 0; i < size; i++) {
      slots[i] = in.readLong(slots[i]);
    }
    long total = 0;
    for (int s = 0, i = 0; s < scopeCount; s++) {
      int bits = KeyTable.startBytes(scopes[s].tableSize) * Byte.SIZE;
      long mask = (1L << bits) - 1;
      for (; i < scopes[s].endProbe; i++) {
        long start = slots[i] & mask;
        entryOffsets[i] += start * entryBytes;
        slots[i] = (slots[i] >>> bits & mask) - start;
        total += slots[i];
        in.prefetch(entryOffsets[i]);
      }
    }
    return total;
  }

  /** Returns the number of terms {@link #found}. */
  private int readBuckets(SearchState search, int fromProbe, int endProbe, int maxFlips)
      throws IOException {
    int terms = 0;
    int filled = 0;
    // Most buckets are small, so they are gathered and filtered together.
    for (int i = fromProbe; i < endProbe; i++) {
      int from = 0;
      do {
        int count = (int) Math.min(CHUNK - filled, slots[i] - from);
        search.in.readBytes(
            entryOffsets[i] + (long) from * entryBytes,
            chunk,
            filled * entryBytes,
            count * entryBytes);
        filled += count;
        from += count;
        if (filled == CHUNK) {
          terms = countHits(search, filled, maxFlips, terms);
          filled = 0;
        }
      } while (from < slots[i]);
    }
    return countHits(search, filled, maxFlips, terms);
  }

  private int countHits(SearchState search, int count, int maxFlips, int terms) throws IOException {
    search.entries += count;
    search.spend(count);
    int passed = filterByTag(count, maxFlips, terms);
    return hits.keepCompleted(found, terms, passed);
  }

  /** Appends the chunk's terms whose tags are near enough, without branching on them. */
  private int filterByTag(int count, int maxFlips, int terms) {
    if (found.length <= terms + count) {
      found = ArrayUtil.grow(found, terms + count + 1);
    }
    int[] into = found;
    long wanted = tag;
    int mask = termMask;
    long tagMask = (-1L >>> (Long.SIZE - entryBytes * Byte.SIZE)) & ~mask;
    for (int i = 0, at = 0, step = entryBytes; i < count; i++, at += step) {
      long entry = Symbols.longAt(chunk, at);
      into[terms] = (int) entry & mask;
      terms += (Long.bitCount((entry ^ wanted) & tagMask) - maxFlips - 1) >>> 31;
    }
    return terms;
  }

  private void propose(LengthGroup[] groups, Scope scope, int terms, CandidateSink proposals) {
    for (int i = 0; i < terms; i++) {
      int term = scope.tableFirst + found[i];
      int g = scope.fromGroup;
      while (g < scope.endGroup && term >= groups[g].end()) {
        g++;
      }
      if (g < scope.endGroup && term >= groups[g].first) {
        proposals.add(groups[g].address(term - groups[g].first), scope.gap);
      }
    }
  }
}
