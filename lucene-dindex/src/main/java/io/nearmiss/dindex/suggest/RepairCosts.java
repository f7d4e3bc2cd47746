package io.nearmiss.dindex.suggest;

/**
 * Prices the ways to read a typed word, as a noisy channel does (Kernighan, Church and Gale, 1990):
 * a cost is the negative logarithm of how likely the terms are, and how likely the slips. To keep
 * the word is one of the ways, so a right word that the index lacks is left alone unless a term
 * explains it better.
 *
 * <p>For example, {@code ketle} costs 4.5 to keep. {@code kettle}, in 100 documents, costs 3 for
 * the undoubled letter, less 3 for its count, and wins. {@code mapp} costs 3.4 to keep, and a term
 * two slips away more than that.
 *
 * <p>The numbers are fitted to half of the queries that docs/text-search.md measures.
 */
final class RepairCosts {
  /** Below 1, since people misspell a common word less often than a rare one. */
  private static final double COUNT_WEIGHT = 0.65;

  /** An unknown word costs by its letters: a long one is seldom near a term by chance. */
  private static final double UNKNOWN_WORD = -1;

  private static final double UNKNOWN_LETTER = 1.1;

  /** In fewer documents than this, neither a near term nor a shared document is often chance. */
  private static final double FEW_DOCUMENTS = 1000;

  private static final double FEW_DOCUMENTS_WEIGHT = 1.4;

  /** A word that a document has is right a little more often than its count says. */
  private static final double REPLACING_A_KNOWN_WORD = 0.5;

  private static final double EXTRA_SPACE = 6;
  private static final double MISSING_SPACE = 8;

  /** For each letter that a part has under three: almost any word can be cut into such parts. */
  private static final double SHORT_PART = 4;

  private static final double PARTS_NEVER_MEET = 3;
  private static final double PARTS_MEET_BY_CHANCE = 2.5;

  /** Two words that never meet are as likely as their joined form in this many documents. */
  private static final double JOINED_DOCUMENTS_FOR_EVEN_ODDS = 16;

  /** What a term gains from sharing one document with a word around it, and from more. */
  private static final double COMPANY = 3.25;

  private static final double COMPANY_WEIGHT = 1.1;

  private final long documents;
  private final double sparseness;

  /** Costs in an index of so many documents. */
  RepairCosts(long documents) {
    this.documents = Math.max(1, documents);
    sparseness = FEW_DOCUMENTS_WEIGHT * Math.log(Math.max(1, FEW_DOCUMENTS / this.documents));
  }

  /** Of keeping a word that has a count, which is 0 if it is unknown. */
  double keep(String word, long count) {
    if (count > 0) {
      return term(count);
    }
    return UNKNOWN_WORD + UNKNOWN_LETTER * length(word) + sparseness;
  }

  double respell(double slips, long count, boolean wordIsKnown) {
    return slips + term(count) + (wordIsKnown ? REPLACING_A_KNOWN_WORD : 0);
  }

  /** Of joining an unknown word to one that would otherwise cost {@code keepOther}. */
  double joinUnknown(long joinedCount, double keepOther) {
    return EXTRA_SPACE + term(joinedCount) - keepOther;
  }

  /** Of joining two known words that no document has both of. */
  double joinKnown(long joinedCount, double keepFirst) {
    return keepFirst - Math.log(joinedCount / JOINED_DOCUMENTS_FOR_EVEN_ODDS);
  }

  /**
   * Of cutting a word in two. {@code anyone} stays whole: its parts meet no more than by chance.
   */
  double split(String left, long leftCount, String right, long rightCount, long together) {
    double byChance =
        Math.min(Lexicon.ENOUGH_TOGETHER, (double) leftCount * rightCount / documents);
    return MISSING_SPACE
        + SHORT_PART * Math.max(0, 3 - Math.min(length(left), length(right)))
        + PARTS_MEET_BY_CHANCE * Math.log1p(byChance)
        + (together == 0 ? PARTS_NEVER_MEET : term(together));
  }

  /** What is taken off a cost for sharing so many documents with a word around it. */
  double company(long together) {
    return together == 0 ? 0 : COMPANY + sparseness + COMPANY_WEIGHT * Math.log((double) together);
  }

  private static double term(long count) {
    return -COUNT_WEIGHT * Math.log((double) Math.max(1, count));
  }

  private static int length(String word) {
    return word.codePointCount(0, word.length());
  }
}
