package io.nearmiss.closs.server;

import java.io.IOException;
import java.util.List;

/** The shards that one request covers, as the server reaches them. */
public interface Shards {
  /** How many there are. */
  int count();

  /**
   * Has each shard answer a {@link ShardQuestion}, and waits for them. If an answer is missing, the
   * server fails the request or marks its response as partial.
   */
  List<byte[]> ask(byte[] question) throws IOException;
}
