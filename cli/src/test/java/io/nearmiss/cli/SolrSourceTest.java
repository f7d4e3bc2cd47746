package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SolrSourceTest {
  private static final String REPLY =
      "{\"termCounts\":[\"lemon\",500,\"lmeon\",1],\"version\":\"1\"}";

  private final List<String> bodies = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private String url;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(REPLY.getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    url = "http://127.0.0.1:" + server.getAddress().getPort() + "/solr/fruit";
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void clustersArePublishedOnlyOnRequest() {
    Run printed = Run.of("cluster", url, "--field", "name", "--format", "clusters").succeeded();
    assertTrue(printed.out().contains("variant\tlmeon"), printed.out());
    assertEquals(1, bodies.size());
    Run.of("cluster", url, "--field", "name", "--publish").succeeded();
    assertEquals(printed.out(), bodies.get(2));
  }

  @Test
  void optionsThatCannotBeHonouredAreRefusedBeforeSolrIsAsked() {
    assertRefused("with --field", "cluster", url);
    assertRefused("leave out --ignore-case", "cluster", url, "--field", "f", "--ignore-case");
    assertRefused("leave out --stored", "cluster", url, "--field", "f", "--stored", "--publish");
    assertRefused("needs a Solr collection", "cluster", "-", "--publish");
    assertEquals(List.of(), bodies);
  }

  private static void assertRefused(String cause, Object... args) {
    Run run = Run.of(args);
    assertEquals(2, run.status());
    assertTrue(run.err().contains(cause), run.err());
  }
}
