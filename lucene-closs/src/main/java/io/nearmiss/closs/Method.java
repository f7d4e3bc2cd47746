package io.nearmiss.closs;

/** A way to find clusters. */
public enum Method {
  /**
   * Merges only differences of case or spacing and sure typos, judged by counts, and offers the
   * rest as suggestions. The default.
   */
  GUARDED,

  /**
   * Clustering of short strings, as Kazimianec and Mazeika published it. It needs no counts, so it
   * suits plain lists of names; in a vocabulary it also merges real words.
   */
  CLOSS,

  /** Proximity graph cleansing, the baseline of the CLOSS paper, which suits long strings only. */
  GPC
}
