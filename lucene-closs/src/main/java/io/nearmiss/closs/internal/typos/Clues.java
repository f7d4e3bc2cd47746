package io.nearmiss.closs.internal.typos;

import io.nearmiss.dindex.Neighbor;

/**
 * What is known of a word and a centre, before it is weighed.
 *
 * @param count how often the word occurs
 * @param grammar see {@link Habits#grammar}
 * @param confusion see {@link Habits#confusion}; 0 unless a letter is replaced
 * @param crowd the number of common words one edit from the word
 * @param isNovel whether the slip leaves a run of letters that no other common word has
 * @param carelessness see {@link Habits#carelessness}
 * @lucene.internal
 */
public record Clues(
    String word,
    long count,
    Neighbor centre,
    Slip slip,
    Slip.Form form,
    double grammar,
    double confusion,
    int crowd,
    boolean isNovel,
    double carelessness) {

  Clues withoutNovelty() {
    return new Clues(
        word, count, centre, slip, form, grammar, confusion, crowd, false, carelessness);
  }
}
