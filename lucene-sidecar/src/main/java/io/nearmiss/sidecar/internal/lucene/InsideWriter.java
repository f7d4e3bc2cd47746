package io.nearmiss.sidecar.internal.lucene;

import java.io.IOException;
import java.lang.StackWalker.StackFrame;
import java.lang.System.Logger.Level;
import java.util.function.Predicate;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryCache;
import org.apache.lucene.search.QueryCachingPolicy;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;

/**
 * Keeps our code harmless when an {@code IndexWriter} calls it. An exception in a flush, a merge or
 * a delete by query closes the writer and loses its uncommitted documents. Lucene does not tell a
 * codec or a query who is calling, so this looks at the stack, and only on paths that are rare.
 *
 * @lucene.internal
 */
public final class InsideWriter {
  private static final String INDEX_PACKAGE = "org.apache.lucene.index.";

  private InsideWriter() {}

  /** Whether an exception thrown now would close a writer. */
  public static boolean wouldBeClosed() {
    return anyCaller(frame -> appliesDeletes(frame) || flushes(frame) || merges(frame));
  }

  /**
   * If a writer is rewriting this query to delete by it, makes that delete match nothing.
   *
   * <p>A writer shows a query one segment at a time, so a query that chooses its terms from the
   * whole index cannot know its documents. It may not throw, and to match nothing is not enough,
   * since under {@code MUST_NOT} that deletes more. So the whole delete is called off, through the
   * query cache of the searcher that the writer has made for this one query and segment.
   *
   * @param searcher the argument of {@link Query#rewrite(IndexSearcher)}; a weight is too late
   * @return false in any other search, which is left alone
   */
  public static boolean cancelsDelete(IndexSearcher searcher, Query query) {
    if (searcher.getQueryCache() instanceof NoMatches) {
      return true;
    }
    if (searcher.getQueryCache() != null
        || !(searcher.getIndexReader() instanceof LeafReader)
        || !anyCaller(InsideWriter::appliesDeletes)) {
      return false;
    }
    searcher.setQueryCache(new NoMatches(searcher));
    System.getLogger("io.nearmiss")
        .log(
            Level.WARNING,
            "a delete by a query with a {0} was called off in a segment, which alone cannot answer it; delete by searcher.rewrite(query) or by the hits'' ids instead",
            query.getClass().getSimpleName());
    return true;
  }

  private static boolean anyCaller(Predicate<StackFrame> test) {
    return StackWalker.getInstance().walk(frames -> frames.anyMatch(test));
  }

  private static boolean appliesDeletes(StackFrame frame) {
    return frame.getClassName().equals(INDEX_PACKAGE + "FrozenBufferedUpdates");
  }

  private static boolean flushes(StackFrame frame) {
    return frame.getClassName().equals(INDEX_PACKAGE + "DocumentsWriter");
  }

  private static boolean merges(StackFrame frame) {
    return frame.getClassName().equals(INDEX_PACKAGE + "IndexWriter")
        && frame.getMethodName().equals("merge");
  }

  private record NoMatches(IndexSearcher searcher) implements QueryCache {
    @Override
    public Weight doCache(Weight weight, QueryCachingPolicy policy) {
      try {
        return new MatchNoDocsQuery().createWeight(searcher, ScoreMode.COMPLETE_NO_SCORES, 1);
      } catch (IOException e) {
        throw new AssertionError("it reads nothing", e);
      }
    }
  }
}
