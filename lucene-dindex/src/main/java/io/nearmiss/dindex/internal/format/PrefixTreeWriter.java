package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import io.nearmiss.dindex.internal.symbols.Symbols;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.ArrayUtil;

/** Builds a {@link PrefixTree} on the heap, level by level, and writes it. */
final class PrefixTreeWriter {
  /** Verifying so few terms costs little more than telling them apart would. */
  private static final int MAX_LEAF_TERMS = 8;

  /** Where more terms share the longest prefix, Lucene's dictionary tells them apart faster. */
  private static final int MAX_DEEPEST_LEAF_TERMS = 4096;

  private final EncodedTerms terms;

  // By place, a term's number and its length.
  private final int[] numbers;
  private final short[] lengths;

  private long[] nodes = new long[1];

  /** For each node, the place after its last term. */
  private int[] ends = new int[1];

  private int size;
  private final List<Integer> reach = new ArrayList<>();
  private int largestLeaf;

  /** Builds the tree of terms whose numbers are final. */
  PrefixTreeWriter(EncodedTerms terms) {
    this.terms = terms;
    numbers = new int[terms.size()];
    lengths = new short[terms.size()];
    for (int length = 0; length <= terms.longest(); length++) {
      for (int term = terms.first(length); term < terms.first(length + 1); term++) {
        numbers[terms.sources[term]] = term;
        lengths[terms.sources[term]] = (short) length;
      }
    }
    add(0, 0, terms.size());
    int termsInLeaves = 0;
    for (int depth = 0, node = 0; node < size; depth++) {
      int endOfLevel = size;
      reach.add(endOfLevel + termsInLeaves);
      for (; node < endOfLevel; node++) {
        termsInLeaves += split(node, depth);
      }
    }
    reach.set(reach.size() - 1, size + termsInLeaves);
  }

  boolean beatsTheDictionary() {
    return largestLeaf <= MAX_DEEPEST_LEAF_TERMS;
  }

  void write(BlockOutput out) throws IOException {
    out.startArray();
    out.writeLowBytes(place -> numbers[place], terms.size(), PrefixTree.numberBytes(terms.size()));
    out.startArray();
    out.writeLongs(nodes, size);
    out.data().writeLong(PrefixTree.node(0, terms.size(), size));
    out.meta().writeVInt(reach.size());
    for (int atDepth : reach) {
      out.meta().writeVInt(atDepth);
    }
  }

  /**
   * Gives a node its children and returns 0, or returns the number of its terms if it is a leaf.
   */
  private int split(int node, int depth) {
    int from = PrefixTree.firstPlace(nodes[node]);
    int end = ends[node];
    nodes[node] = PrefixTree.node(PrefixTree.symbol(nodes[node]), from, size);
    if (end - from <= MAX_LEAF_TERMS || depth == PrefixTree.MAX_DEPTH) {
      largestLeaf = Math.max(largestLeaf, end - from);
      return end - from;
    }
    // The prefix itself may be a term, which is in no child.
    for (int place = lengths[from] == depth ? from + 1 : from, next; place < end; place = next) {
      next = endOfRun(place, end, depth);
      add(symbol(place, depth), place, next);
    }
    return 0;
  }

  /** The first place in a node's range whose symbol differs from that at the range's start. */
  private int endOfRun(int from, int end, int depth) {
    int symbol = symbol(from, depth);
    int last = from;
    while (last + 1 < end) {
      int middle = (last + end) >>> 1;
      if (symbol(middle, depth) == symbol) {
        last = middle;
      } else {
        end = middle;
      }
    }
    return end;
  }

  private int symbol(int place, int depth) {
    int length = lengths[place];
    int start = terms.start(length, numbers[place] - terms.first(length));
    return Symbols.get(terms.symbols, start, depth, terms.alphabet.shift);
  }

  private void add(int symbol, int firstPlace, int end) {
    nodes = ArrayUtil.grow(nodes, size + 1);
    ends = ArrayUtil.grow(ends, size + 1);
    nodes[size] = PrefixTree.node(symbol, firstPlace, 0);
    ends[size++] = end;
  }
}
