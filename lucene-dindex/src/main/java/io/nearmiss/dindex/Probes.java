package io.nearmiss.dindex;

import java.io.IOException;
import org.apache.lucene.util.ArrayUtil;

/**
 * One search's look-ups in key tables. All keys are gathered before any is looked up, and each step
 * is then taken for all of them, so that their cache misses overlap.
 */
final class Probes {
  private static final int CHUNK = 512;

  /** For so few entries, sketching a long query costs more than it saves. */
  private static final int FEW_ENTRIES = 8;

  private long[] slots = new long[64];
  private long[] entryOffsets = new long[64];
  private int size;

  /** Four ints for each scope: its first probe, first term, end term and difference in length. */
  private int[] scopes = new int[32];

  private int scopeInts;
  private final long[] chunk = new long[CHUNK];
  private final long[] tag = new long[1];
  private long[] seen = new long[0];

  /** The distinct terms found by {@link #run}, scope by scope. */
  int[] candidates = new int[CHUNK];

  /** Says which terms the following probes are after, and their least difference in length. */
  void startScope(int firstTerm, int endTerm, int gap) {
    if (scopes.length < scopeInts + 4) {
      scopes = ArrayUtil.grow(scopes, scopeInts + 4);
    }
    scopes[scopeInts++] = size;
    scopes[scopeInts++] = firstTerm;
    scopes[scopeInts++] = endTerm;
    scopes[scopeInts++] = gap;
  }

  void add(KeyTable table, long key) {
    if (size == slots.length) {
      slots = ArrayUtil.growExact(slots, 2 * size);
      entryOffsets = ArrayUtil.growExact(entryOffsets, 2 * size);
    }
    slots[size] = table.slot(key);
    entryOffsets[size++] = table.entries();
  }

  /** Looks all keys up and forgets them. Returns the number of {@link #candidates}. */
  int run(Search search, EncodedQuery query, int edits) throws IOException {
    Block block = search.block;
    BlockInput in = search.in;
    int total = 0;
    for (int i = 0; i < size; i++) {
      slots[i] = in.readLong(slots[i]);
    }
    for (int i = 0; i < size; i++) {
      int start = (int) slots[i];
      entryOffsets[i] += (long) start * Long.BYTES;
      slots[i] = (slots[i] >>> 32) - start;
      total += (int) Math.min(slots[i], FEW_ENTRIES + 1);
      in.prefetch(entryOffsets[i]);
    }
    boolean tagged = total > FEW_ENTRIES;
    tag[0] = 0;
    if (tagged) {
      block.tagger.sketch(query.symbols, 0, query.length, tag, 0, query.sketchSpace);
    }
    if (seen.length < block.size / Long.SIZE + 1) {
      seen = ArrayUtil.grow(seen, block.size / Long.SIZE + 1);
    }
    int found = 0;
    for (int scope = 0; scope < scopeInts; scope += 4) {
      int flips =
          tagged ? block.tagger.mostFlips(edits, scopes[scope + 3], query.swaps) : Long.SIZE;
      int end = scope + 4 < scopeInts ? scopes[scope + 4] : size;
      for (int i = scopes[scope]; i < end; i++) {
        for (int from = 0; from < slots[i]; from += CHUNK) {
          int count = (int) Math.min(CHUNK, slots[i] - from);
          in.readLongs(entryOffsets[i] + (long) from * Long.BYTES, chunk, count);
          search.entries += count;
          search.spend(count);
          found = sift(count, flips, scopes[scope + 1], scopes[scope + 2], found);
        }
      }
    }
    for (int i = 0; i < found; i++) {
      seen[candidates[i] >>> 6] = 0;
    }
    size = 0;
    scopeInts = 0;
    return found;
  }

  /**
   * Adds the chunk's new terms in a range whose tags are near enough, without branching on them.
   */
  private int sift(int count, int mostFlips, int firstTerm, int endTerm, int found) {
    if (candidates.length < found + count + 1) {
      candidates = ArrayUtil.grow(candidates, found + count + 1);
    }
    int[] into = candidates;
    long wanted = tag[0];
    int passed = found;
    for (int i = 0; i < count; i++) {
      long entry = chunk[i];
      into[passed] = (int) entry & Block.ID_MASK;
      passed += (Long.bitCount((entry >>> Block.ID_BITS) ^ wanted) - mostFlips - 1) >>> 31;
    }
    int kept = found;
    for (int i = found; i < passed; i++) {
      int term = into[i];
      long isNew = (~seen[term >>> 6] >>> term) & ((~(term - firstTerm) & (term - endTerm)) >>> 31);
      seen[term >>> 6] |= isNew << term;
      into[kept] = term;
      kept += (int) isNew;
    }
    return kept;
  }
}
