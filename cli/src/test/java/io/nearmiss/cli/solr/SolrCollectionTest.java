package io.nearmiss.cli.solr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a real Solr does not readily do. The Solr module tests this client against one. */
class SolrCollectionTest {
  @RegisterExtension final MockSolr solr = new MockSolr();

  private Vocabulary read() throws IOException {
    return new SolrCollection(solr.url() + "/select/", "me:pw")
        .vocabulary("f", false, null, terms -> {});
  }

  private String failure(Class<? extends Exception> type, int status, String body) {
    solr.reply(status, body);
    return assertThrows(type, this::read).getMessage();
  }

  @Test
  void pagesAreFollowedWithTheLogin() throws IOException {
    solr.reply(200, "{'termCounts':['a&b=č',2],'nextAfter':'a&b=č'}");
    solr.reply(200, "{'termCounts':['z',5000000000]}");
    Vocabulary terms = read();
    assertEquals(List.of(2L, 5_000_000_000L), List.of(terms.count("a&b=č"), terms.count("z")));
    assertEquals(
        new MockSolr.Request(
            "/solr/c/nearmiss",
            "Basic bWU6cHc=",
            "action=terms&f=f&stored=false&after=a%26b%3D%C4%8D"),
        solr.requests().get(1));
  }

  @Test
  void partOfACollectionIsNeverTakenForTheWhole() {
    String partial = "{'responseHeader':{'partialResults':true},'termCounts':['a',1]}";
    assertTrue(failure(IOException.class, 200, partial).contains("only part of the collection"));
    for (String cutShort : List.of("{'termCounts':['a',1]", "{'termCounts':['a',1", "<html>", "")) {
      assertTrue(
          failure(IllegalArgumentException.class, 200, cutShort).contains("does not answer"));
    }
  }

  @Test
  void refusalsNameTheCauseAndTheWayOut() {
    Class<IllegalArgumentException> wrong = IllegalArgumentException.class;
    assertEquals("Solr refused: no field", failure(wrong, 400, "{'error':{'msg':'no field'}}"));
    assertTrue(failure(wrong, 401, "<html>").contains(SolrCollection.LOGIN_VARIABLE));
    assertTrue(failure(wrong, 404, "<html>").contains("has no handler /nearmiss"));
    assertTrue(failure(IOException.class, 503, "<html>").endsWith("failed: status 503"));
  }

  @Test
  void redirectsAreNotFollowed() {
    assertTrue(failure(IOException.class, 307, "").endsWith("status 307"));
    assertEquals(1, solr.requests().size());
  }

  @Test
  void publishingNeedsSolrsConfirmation() {
    solr.reply(200, "<html>");
    assertThrows(
        IllegalArgumentException.class,
        () -> new SolrCollection(solr.url(), null).publish("f", new Clusters(List.of())));
  }

  @Test
  void urlsThatAreNoCollectionsAreRefusedWithoutShowingAPassword() {
    for (String wrong :
        List.of(
            solr.url() + "/#/c", solr.url() + "?q=a", solr.url().replace("//", "//me:secret@"))) {
      var refusal =
          assertThrows(IllegalArgumentException.class, () -> new SolrCollection(wrong, null));
      assertFalse(refusal.getMessage().contains("secret"));
    }
  }
}
