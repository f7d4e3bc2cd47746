package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.cli.solr.MockSolr;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SolrSourceTest {
  @RegisterExtension final MockSolr solr = new MockSolr();

  @Test
  void clustersArePublishedOnlyOnRequest() {
    String url = solr.url();
    for (int request = 0; request < 3; request++) {
      solr.reply(200, "{'termCounts':['lemon',500,'lmeon',1],'version':'1'}");
    }
    Run printed = Run.of("cluster", url, "--field", "name", "--format", "clusters").succeeded();
    assertTrue(printed.out().contains("variant\tlmeon"), printed.out());
    assertEquals(1, solr.requests().size());
    Run.of("cluster", url, "--field", "name", "--publish").succeeded();
    assertEquals(printed.out(), solr.requests().get(2).body());
  }

  @Test
  void optionsThatCannotBeHonouredAreRefusedBeforeSolrIsAsked() {
    String url = solr.url();
    assertRefused("with --field", "cluster", url);
    assertRefused("leave out --ignore-case", "cluster", url, "--field", "f", "--ignore-case");
    assertRefused("leave out --stored", "cluster", url, "--field", "f", "--stored", "--publish");
    assertRefused("needs a Solr collection", "cluster", "-", "--publish");
    assertEquals(List.of(), solr.requests());
  }

  private static void assertRefused(String cause, Object... args) {
    Run run = Run.of(args);
    assertEquals(2, run.status());
    assertTrue(run.err().contains(cause), run.err());
  }
}
