package io.nearmiss.cli.options;

import io.nearmiss.closs.gram.BagSection;
import io.nearmiss.closs.match.MatchSection;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.Section;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say which structures a new index gets. */
public final class SidecarOptions {
  /** The layouts of a D-index. */
  enum Layout {
    FASTEST,
    COMPACT,
    PAPER
  }

  @Option(
      names = "--layout",
      paramLabel = "LAYOUT",
      description =
          "The D-index's layout: fastest, which is the default; compact, which is smaller, and slower at small radii; or paper, as published.")
  Layout layout = Layout.FASTEST;

  @Option(
      names = "--bags",
      description = "Store each value's bag of bigrams too, which CLOSS works from.")
  boolean bags;

  @Option(
      names = "--words",
      description = "Add a D-index over whole words too, which makes searches with --words fast.")
  boolean words;

  @Option(
      names = "--match",
      description = "Store what nearmiss match searches too, which it else builds on every run.")
  boolean match;

  public List<Section<?>> sections() {
    List<Section<?>> sections = new ArrayList<>();
    sections.add(
        switch (layout) {
          case FASTEST -> DIndexSection.FASTEST;
          case COMPACT -> DIndexSection.WITHOUT_PIECES;
          case PAPER -> DIndexSection.PAPER;
        });
    if (bags) {
      sections.add(BagSection.BIGRAMS);
    }
    if (words) {
      sections.add(DIndexSection.WORDS);
    }
    if (match) {
      sections.add(MatchSection.INSTANCE);
    }
    return sections;
  }
}
