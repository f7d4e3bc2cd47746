package io.nearmiss.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.nearmiss.cli.solr.MockSolr;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class SearchIndexTest {
  private static final String WHOLE = "{'timed_out':false,'_shards':{'failed':0},'aggregations':";
  private static final String BOSTON =
      WHOLE + "{'page':{'buckets':[{'key':{'term':'Boston'},'doc_count':3}]}}}";

  @RegisterExtension final MockSolr server = new MockSolr();

  private static List<Long> read(String url, Map<String, String> environment) throws IOException {
    List<Long> progress = new ArrayList<>();
    new SearchIndex(url, environment::get).vocabulary("city", null, progress::add);
    return progress;
  }

  @Test
  void aUrlWithNoPathBeforeTheNameIsAnIndex() {
    assertTrue(SearchIndex.isUrl("https://host:9200/shop/"));
    assertTrue(SearchIndex.isUrl("https://host/proxy/shop/_search"));
    assertFalse(SearchIndex.isUrl("http://host:8983/solr/shop"));
    assertFalse(SearchIndex.isUrl("http://host/shop/select"));
  }

  @Test
  void eachPageStartsAfterTheLastAndHasTheLogin() throws IOException {
    server.reply(
        200,
        WHOLE
            + "{'page':{'after_key':{'term':'a\\'b'},'buckets':[{'key':{'term':'a\\'b'},'doc_count':1}]}}}");
    server.reply(200, BOSTON);
    assertEquals(List.of(1L, 2L), read(server.url(), Map.of(SearchIndex.KEY_VARIABLE, "key")));
    assertTrue(server.requests().get(1).body().contains("\"after\":{\"term\":\"a\\\"b\"}"));
    assertEquals("ApiKey key", server.requests().get(1).login());
  }

  @Test
  void partOfAnIndexIsNeverTakenForAll() {
    for (String reply :
        List.of(BOSTON.replace("false", "true"), BOSTON.replace(":0", ":1"), "<html>")) {
      server.reply(200, reply);
      assertThrows(IOException.class, () -> read(server.url(), Map.of()));
    }
  }

  @Test
  void aRefusedLoginNamesItsVariable() {
    server.reply(401, "{}");
    var refusal = assertThrows(IllegalArgumentException.class, () -> read(server.url(), Map.of()));
    assertTrue(refusal.getMessage().contains(SearchIndex.LOGIN_VARIABLE));
  }

  @Test
  void aServersOwnCertificateIsTrustedOnlyOnceItIsNamed(@TempDir Path folder) throws Exception {
    Path store = folder.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> command = new ArrayList<>(List.of(keytool, "-keystore", store.toString()));
    command.addAll(
        List.of(
            "-genkeypair -alias own -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass secret"
                .split(" ")));
    assertEquals(0, new ProcessBuilder(command).start().waitFor());
    KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
    Path pem =
        Files.writeString(
            folder.resolve("ca.pem"),
            "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder().encodeToString(keys.getCertificate("own").getEncoded())
                + "\n-----END CERTIFICATE-----\n");
    KeyManagerFactory managers =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(keys, "secret".toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    HttpsServer https =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    https.setHttpsConfigurator(new HttpsConfigurator(tls));
    https.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(BOSTON.replace('\'', '"').getBytes(UTF_8));
          exchange.close();
        });
    https.start();
    try {
      String url = "https://127.0.0.1:" + https.getAddress().getPort() + "/shop";
      IOException distrust = assertThrows(IOException.class, () -> read(url, Map.of()));
      assertTrue(distrust.getMessage().contains(Connection.CA_VARIABLE), distrust.getMessage());
      assertEquals(List.of(1L), read(url, Map.of(Connection.CA_VARIABLE, pem.toString())));
    } finally {
      https.stop(0);
    }
  }
}
