package io.nearmiss.dindex.internal.format;

import io.nearmiss.sidecar.TermBlock;
import io.nearmiss.sidecar.internal.Damage;
import java.io.IOException;
import org.apache.lucene.store.IndexInput;

/**
 * The top of a trie over a block's terms, for searches by prefix. A term's <em>place</em> is its
 * index in dictionary order. A <em>node</em> stands for the terms that share a prefix, whose places
 * follow each other. A node of few terms is a <em>leaf</em>; any other has a child for each symbol
 * that comes next.
 *
 * <p>A node is one long: its last symbol, its first place and its first child. Nodes lie level by
 * level, so one node's children end where the next one's begin. Before them lies the number of the
 * term at each place.
 *
 * @lucene.internal
 */
public final class PrefixTree {
  /** The longest prefix that a node stands for. */
  public static final int MAX_DEPTH = 48;

  /** Enough for any symbol, and for the place after the last of {@link TermBlock#MAX_TERMS}. */
  private static final int FIELD_BITS = 21;

  private static final int FIELD_MASK = (1 << FIELD_BITS) - 1;

  private final int numberBytes;
  private final long numbers;
  private final long nodes;

  /** By depth, the nodes down to it, and the terms in the leaves above it. */
  private final int[] reach;

  PrefixTree(IndexInput meta, int terms) throws IOException {
    numberBytes = numberBytes(terms);
    numbers = meta.readVLong();
    nodes = meta.readVLong();
    reach = new int[Damage.readVInt(meta, "the depth of the prefix tree", 1, MAX_DEPTH + 1)];
    for (int depth = 0; depth < reach.length; depth++) {
      reach[depth] = meta.readVInt();
    }
  }

  static int numberBytes(int terms) {
    return terms <= 1 << Short.SIZE ? 2 : 3;
  }

  static long node(int symbol, int firstPlace, int firstChild) {
    return ((long) firstChild << FIELD_BITS | firstPlace) << FIELD_BITS | symbol;
  }

  public static int symbol(long node) {
    return (int) node & FIELD_MASK;
  }

  public static int firstPlace(long node) {
    return (int) (node >>> FIELD_BITS) & FIELD_MASK;
  }

  public static int firstChild(long node) {
    return (int) (node >>> (2 * FIELD_BITS));
  }

  /** Reads a node by its number. The root is 0, and a spare one follows the last. */
  public long node(BlockInput in, int number) throws IOException {
    return in.readLong(nodes + (long) number * Long.BYTES);
  }

  /** The number of the term at a place. */
  public int termAt(BlockInput in, int place) throws IOException {
    int bytes = (int) in.readLong(numbers + (long) place * numberBytes);
    return bytes & ((1 << (numberBytes * Byte.SIZE)) - 1);
  }

  /** The nodes and terms that any search looks at, since its edits can pay for their prefixes. */
  public int reachOf(int edits) {
    return reach[Math.min(edits + 1, reach.length - 1)];
  }
}
