package io.nearmiss.solr;

import io.nearmiss.closs.server.ServerBusyException;
import java.io.IOException;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.SolrException.ErrorCode;
import org.apache.solr.search.SyntaxError;
import org.jspecify.annotations.Nullable;

/** Gives the libraries' refusals their HTTP status, at each point where Solr calls the plugin. */
final class Refusals {
  /** Work that may be refused. */
  interface Refusable<T extends @Nullable Object> {
    T run() throws IOException, SyntaxError;
  }

  private Refusals() {}

  static <T extends @Nullable Object> T withStatus(Refusable<T> work) throws IOException {
    try {
      return work.run();
    } catch (IllegalArgumentException | SyntaxError wrong) {
      throw badRequest(wrong);
    } catch (ServerBusyException busy) {
      throw new SolrException(ErrorCode.TOO_MANY_REQUESTS, busy.getMessage(), busy);
    }
  }

  static SolrException badRequest(Exception wrong) {
    return new SolrException(ErrorCode.BAD_REQUEST, wrong.getMessage(), wrong);
  }

  /** Whether a shard found the request wrong, which no other replica would answer either. */
  static boolean isBadRequest(Throwable failure) {
    return failure instanceof SolrException known && known.code() == ErrorCode.BAD_REQUEST.code;
  }
}
