package io.nearmiss.dindex.internal.kernel;

import io.nearmiss.dindex.internal.symbols.Symbols;
import org.apache.lucene.util.ArrayUtil;

/**
 * Up to 64 terms that are verified together: their symbols in one array, and the edits found for
 * each. There is room to read every term as far as the longest one goes.
 *
 * @lucene.internal
 */
public final class TermBatch {
  public static final int CAPACITY = Long.SIZE;

  public final int[] starts = new int[CAPACITY];
  final int[] lengths = new int[CAPACITY];
  public final int[] edits = new int[CAPACITY];
  public byte[] bytes = new byte[0];
  public int size;
  public int longest;
  private int end;

  public void clear() {
    size = 0;
    end = 0;
    longest = 0;
  }

  /** Where the last string ends in {@link #bytes}. */
  public int end() {
    return end;
  }

  /** Makes room for one more string, and returns where it starts. */
  public int add(int length, int shift) {
    return add(end, length, shift);
  }

  /** Adds a string at a given place, which leaves a hole if that is beyond {@link #end}. */
  public int add(int start, int length, int shift) {
    assert size < CAPACITY && start >= end;
    starts[size] = start;
    lengths[size++] = length;
    longest = Math.max(longest, length);
    end = start + (length << shift);

    int needed = start + (longest << shift) + Symbols.PADDING;
    if (bytes.length < needed) {
      bytes = ArrayUtil.grow(bytes, needed);
    }
    return start;
  }
}
