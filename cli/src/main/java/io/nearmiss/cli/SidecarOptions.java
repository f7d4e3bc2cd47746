package io.nearmiss.cli;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.Section;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say which structures a new index gets. */
final class SidecarOptions {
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
          "The D-index's layout: fastest, which is the default; compact, without the piece table; or paper, as published.")
  Layout layout = Layout.FASTEST;

  List<Section<?>> sections() {
    List<Section<?>> sections = new ArrayList<>();
    sections.add(
        switch (layout) {
          case FASTEST -> DIndexSection.FASTEST;
          case COMPACT -> DIndexSection.WITHOUT_PIECES;
          case PAPER -> DIndexSection.PAPER;
        });
    return sections;
  }
}
