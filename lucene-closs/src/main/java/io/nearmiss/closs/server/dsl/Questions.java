package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.server.ShardQuestion;

/** What a {@link Coordinator} can ask a {@link Respondent}: a list that starts with a topic. */
final class Questions {
  /** The nearest terms for a clause, whose text only a shard can normalise. */
  static final String NEAREST = "nearest";

  /** The words that bear on a clause's text query. */
  static final String WORDS = "words";

  /** A text cut into tokens by a field's analyzer. */
  static final String TOKENS = "tokens";

  /** A {@link ShardQuestion} about a field's terms. */
  static final String TERMS = "terms";

  /** A {@link ShardQuestion} about the rows of some fields. */
  static final String ROWS = "rows";

  private Questions() {}
}
