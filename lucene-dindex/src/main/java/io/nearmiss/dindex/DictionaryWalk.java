package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.search.MatchSink;
import io.nearmiss.dindex.internal.search.TermMatch;
import io.nearmiss.dindex.internal.symbols.EditUnit;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.lucene.Utf8;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.StringHelper;
import org.apache.lucene.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Searches Lucene's terms dictionary as if it were a trie, with no structure of ours.
 *
 * <p>Terms come in order, so each shares the rows of the {@link DistanceTable} for its common
 * prefix with the one before. A prefix is <em>dead</em> once its whole row is above the limit: no
 * term that starts with it can match. The walk then seeks to the next prefix that is alive, much as
 * Lucene's {@code AutomatonTermsEnum} does with an automaton.
 *
 * <p>For {@code cat} within one edit, {@code dbase} dies at {@code db}. After {@code d} only {@code
 * a} and {@code c} keep a prefix alive, so the walk seeks to {@code dc}.
 */
final class DictionaryWalk {
  private static final int ALIVE = -1;
  private static final int CELLS_PER_CHECK = 1 << 16;

  /** Reaching a term takes about as long as filling this many cells. */
  private static final int SEEK_CELLS = 256;

  private final TermsEnum terms;
  private final Target target;
  private final MatchSink sink;
  private final DistanceTable table;

  /** The code points of the query and of pair costs, in order. All others behave alike. */
  private final int[] knownCodePoints;

  private final BytesRefBuilder seekTarget = new BytesRefBuilder();

  /** By depth, the least distance of any prefix up to that length. */
  private final int[] nearestPrefix = new int[DistanceTable.KEPT_ROWS + 1];

  private int[] codes = new int[0];
  private int[] previous = new int[0];
  private int sharedRows;

  DictionaryWalk(TermsEnum terms, Target target, MatchSink sink) {
    this.terms = terms;
    this.target = target;
    this.sink = sink;
    table = target.table();
    nearestPrefix[0] = table.distanceAt(0);
    IntStream paired = Arrays.stream(target.distance.costs.pairs).mapToInt(EditCosts::to);
    knownCodePoints =
        IntStream.concat(target.text.codePoints(), paired)
            .filter(c -> Character.getType(c) != Character.SURROGATE)
            .sorted()
            .distinct()
            .toArray();
  }

  /** Walks the dictionary, and returns the number of terms looked at. */
  long run(Deadline deadline) throws IOException {
    BytesRef prefix = new BytesRef(target.requiredPrefix);
    long seen = 0;
    long cellsToCheck = 0;
    BytesRef term = prefix.length == 0 ? terms.next() : seek(prefix);
    while (term != null && StringHelper.startsWith(term, prefix)) {
      seen++;
      cellsToCheck -= SEEK_CELLS + (long) term.length * Math.min(target.length, sink.limit());
      if (cellsToCheck < 0) {
        deadline.check();
        cellsToCheck = CELLS_PER_CHECK;
      }
      int deadAt = ALIVE;
      if (Utf8.isValid(term)) {
        if (target.distance.unit == EditUnit.WORD) {
          visitWords(term.utf8ToString());
        } else {
          deadAt = visit(term);
        }
      }
      term = terms.next();
      if (deadAt != ALIVE && term != null) {
        BytesRef next = nextAlive(deadAt);
        term = term.compareTo(next) >= 0 ? term : seek(next);
      }
    }
    return seen;
  }

  private @Nullable BytesRef seek(BytesRef least) throws IOException {
    return terms.seekCeil(least) == TermsEnum.SeekStatus.END ? null : terms.term();
  }

  private void visitWords(String term) throws IOException {
    int length = EditUnit.WORD.count(term);
    int distance = target.measure(term, length, sink.limit());
    if (distance != Target.NO_MATCH && length >= target.shortest) {
      sink.accept(new TermMatch(term, distance, terms.docFreq()));
    }
  }

  /** Offers a term if it matches. Returns the length of its shortest dead prefix, or ALIVE. */
  private int visit(BytesRef term) throws IOException {
    int[] spare = previous;
    previous = codes;
    codes = ArrayUtil.grow(spare, term.length);
    int length = UnicodeUtil.UTF8toUTF32(term, codes);
    int limit = sink.limit();
    int depth = 0;
    while (depth < Math.min(sharedRows, length) && codes[depth] == previous[depth]) {
      depth++;
    }
    int nearest = nearestPrefix[depth];
    boolean alive = true;
    while (depth < length && alive) {
      alive = table.extend(depth + 1, codes[depth], limit);
      nearest = Math.min(nearest, table.distanceAt(++depth));
      if (depth < nearestPrefix.length) {
        nearestPrefix[depth] = nearest;
      }
    }
    sharedRows = Math.min(alive ? depth : depth - 1, DistanceTable.KEPT_ROWS);
    int distance = target.tolerance.asPrefix ? nearest : table.distanceAt(depth);
    if (distance <= Math.min(limit, target.radiusAt(length)) && length >= target.shortest) {
      sink.accept(new TermMatch(term.utf8ToString(), distance, terms.docFreq()));
      return ALIVE;
    }
    return alive ? ALIVE : depth;
  }

  /** The least string after the last term whose prefix of this length may be alive. */
  private BytesRef nextAlive(int depth) {
    int limit = sink.limit();
    int dead = codes[depth - 1];
    if (table.extend(depth, DistanceTable.OTHER_SYMBOL, limit)) {
      return after(depth);
    }
    int at = Arrays.binarySearch(knownCodePoints, dead);
    for (int i = at < 0 ? ~at : at + 1; i < knownCodePoints.length; i++) {
      if (table.extend(depth, knownCodePoints[i], limit)) {
        seekTarget.copyChars(
            new String(codes, 0, depth - 1) + Character.toString(knownCodePoints[i]));
        return seekTarget.get();
      }
    }
    return after(depth - 1);
  }

  /** Sorts after every term that starts with the last term's first code points. */
  private BytesRef after(int depth) {
    seekTarget.copyChars(new String(codes, 0, depth));
    seekTarget.append((byte) 0xFF);
    return seekTarget.get();
  }
}
