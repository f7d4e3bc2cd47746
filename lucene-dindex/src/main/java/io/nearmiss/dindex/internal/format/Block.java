package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EditUnit;
import io.nearmiss.sidecar.TermBlock;
import io.nearmiss.sidecar.internal.Damage;
import io.nearmiss.sidecar.internal.Pool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;

/**
 * An open block of the D-index: its metadata on the heap, while the terms stay in the file. The
 * layout is in the comment of {@code DIndexSection}. Thread-safe.
 *
 * @lucene.internal
 */
public final class Block {
  private static final int TABULATED_LENGTHS = 512;
  private static final int TERMS_PER_MARK = 256;

  public final EditUnit unit;
  public final int size;
  public final Alphabet alphabet;
  public final Measures measures;

  /** The size of an entry in its key tables. */
  public final int entryBytes;

  /** Makes the short sketches that key tables' entries hold. */
  public final Sketcher tagSketcher;

  public final PositionBitmaps bitmaps;

  public final @Nullable PrefixTree prefixTree;

  /** By rising length. */
  public final LengthGroup[] groups;

  /** For each group, the pieces of its class of lengths: none, or one or two cuts. */
  private final Pieces[][] pieces;

  private final int[] lengths;

  /** The answers of {@link #firstGroup} for the common lengths. */
  private final int[] groupOfLength;

  /** The group of every {@link #TERMS_PER_MARK}th term. */
  private final char[] groupOfMark;

  private final IndexInput bytes;
  private final Pool<BlockInput> inputs = new Pool<>();

  public Block(IndexInput in, EditUnit unit) throws IOException {
    this.unit = unit;
    bytes = in.clone();
    in.seek(in.length() - Long.BYTES);
    in.seek(in.readLong());
    size = Damage.readVInt(in, "the number of terms", 1, TermBlock.MAX_TERMS);
    alphabet = Alphabet.read(in);
    measures =
        in.readByte() == 0 ? CountMeasures.read(in, alphabet) : PivotMeasures.read(in, alphabet);
    entryBytes = Damage.readVInt(in, "the size of an entry", KeyTable.SHORT_ENTRY, Long.BYTES);
    tagSketcher = Sketcher.read(in, alphabet);
    bitmaps = new PositionBitmaps(alphabet);
    List<LengthGroup> all = new ArrayList<>();
    for (int first = 0; first < size; first = all.get(all.size() - 1).end()) {
      all.add(new LengthGroup(in, first, unit, alphabet, measures, entryBytes, tagSketcher));
    }
    groups = all.toArray(new LengthGroup[0]);
    lengths = new int[groups.length];
    for (int g = 0; g < groups.length; g++) {
      lengths[g] = groups[g].length;
    }
    groupOfLength = new int[Math.min(TABULATED_LENGTHS, longest() + 1)];
    for (int length = 0; length < groupOfLength.length; length++) {
      groupOfLength[length] = searchLengths(length);
    }
    groupOfMark = new char[(size - 1) / TERMS_PER_MARK + 1];
    for (int mark = 1; mark < groupOfMark.length; mark++) {
      groupOfMark[mark] = (char) groupOf(mark * TERMS_PER_MARK, groupOfMark[mark - 1]);
    }
    prefixTree = in.readByte() == 0 ? null : new PrefixTree(in, size);
    pieces = new Pieces[groups.length][0];
    for (int count; (count = Damage.readCount(in, "the number of cuts")) > 0; ) {
      Pieces[] cuts = new Pieces[count];
      for (int i = 0; i < count; i++) {
        cuts[i] = new Pieces(in, entryBytes, tagSketcher, groups);
      }
      Arrays.fill(
          pieces, firstGroup(cuts[0].cut.shortest()), firstGroup(cuts[0].cut.longest() + 1), cuts);
    }
  }

  /** The pieces that serve a group best at so many edits, if it has any. */
  public @Nullable Pieces pieces(int group, int edits) {
    Pieces best = null;
    for (Pieces cut : pieces[group]) {
      best = best == null || cut.cost(edits) < best.cost(edits) ? cut : best;
    }
    return best;
  }

  /** The address of the record of a term, by its number in the block. */
  public long address(int term) {
    LengthGroup group = groups[groupOf(term, groupOfMark[term / TERMS_PER_MARK])];
    return group.address(term - group.first);
  }

  private int groupOf(int term, int fromGroup) {
    int g = fromGroup;
    while (term >= groups[g].end()) {
      g++;
    }
    return g;
  }

  int longest() {
    return lengths[lengths.length - 1];
  }

  /** The first group whose terms are at least this long, or the number of groups. */
  public int firstGroup(int length) {
    return length < groupOfLength.length ? groupOfLength[length] : searchLengths(length);
  }

  private int searchLengths(int length) {
    int at = Arrays.binarySearch(lengths, length);
    return at < 0 ? ~at : at;
  }

  /** An input for one search alone. A search that ends normally gives it back for reuse. */
  public BlockInput takeInput() throws IOException {
    BlockInput idle = inputs.take();
    return idle != null ? idle : new BlockInput(bytes);
  }

  public void giveBack(BlockInput input) {
    inputs.give(input);
  }
}
