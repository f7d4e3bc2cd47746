package io.nearmiss.dindex.text;

/** The ways in which a document's words may differ from the typed ones. */
record Leeway(Typos typos, boolean splitsAndJoins, Variants variants) {
  /** The most typos that any form of a token may have. */
  int allowedIn(Token token) {
    int most = 0;
    for (String word : token.typed()) {
      most = Math.max(most, typos.allowedIn(word, token.isCode()));
    }
    return most;
  }
}
