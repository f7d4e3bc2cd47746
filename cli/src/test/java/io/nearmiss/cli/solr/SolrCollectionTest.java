package io.nearmiss.cli.solr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpServer;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a real Solr does not readily do. The Solr module tests this client against one. */
class SolrCollectionTest {
  private record Reply(int status, String body) {}

  private final Queue<Reply> replies = new ArrayDeque<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private String url;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              exchange.getRequestURI().getPath()
                  + " "
                  + exchange.getRequestHeaders().getFirst("Authorization")
                  + " "
                  + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          Reply reply = replies.remove();
          exchange.getResponseHeaders().add("Location", url + "/elsewhere");
          exchange.sendResponseHeaders(reply.status(), 0);
          exchange.getResponseBody().write(reply.body().replace('\'', '"').getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    url = "http://127.0.0.1:" + server.getAddress().getPort() + "/solr/c";
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private Vocabulary read() throws IOException {
    return new SolrCollection(url + "/select/", "me:pw").vocabulary("f", false, null, terms -> {});
  }

  private String failure(Class<? extends Exception> type, int status, String body) {
    replies.add(new Reply(status, body));
    return assertThrows(type, this::read).getMessage();
  }

  @Test
  void pagesAreFollowedWithTheLogin() throws IOException {
    replies.add(new Reply(200, "{'termCounts':['a&b=č',2],'nextAfter':'a&b=č'}"));
    replies.add(new Reply(200, "{'termCounts':['z',5000000000]}"));
    Vocabulary terms = read();
    assertEquals(List.of(2L, 5_000_000_000L), List.of(terms.count("a&b=č"), terms.count("z")));
    assertEquals(
        "/solr/c/nearmiss Basic bWU6cHc= action=terms&f=f&stored=false&after=a%26b%3D%C4%8D",
        requests.get(1));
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
    assertEquals(1, requests.size());
  }

  @Test
  void publishingNeedsSolrsConfirmation() {
    replies.add(new Reply(200, "<html>"));
    assertThrows(
        IllegalArgumentException.class,
        () -> new SolrCollection(url, null).publish("f", new Clusters(List.of())));
  }

  @Test
  void urlsThatAreNoCollectionsAreRefusedWithoutShowingAPassword() {
    for (String wrong : List.of(url + "/#/c", url + "?q=a", url.replace("//", "//me:secret@"))) {
      var refusal =
          assertThrows(IllegalArgumentException.class, () -> new SolrCollection(wrong, null));
      assertFalse(refusal.getMessage().contains("secret"));
    }
  }
}
