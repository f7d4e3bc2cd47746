package io.nearmiss.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Posts to the addresses below one URL. It follows no redirect, so a login goes nowhere else. */
public final class Connection {
  /** The environment variable for a PEM file of the authorities to trust, in place of Java's. */
  public static final String CA_VARIABLE = "NEARMISS_CA_FILE";

  private static final Duration TO_CONNECT = Duration.ofSeconds(20);
  private static final Duration TO_ANSWER = Duration.ofMinutes(10);

  private final String url;
  private final @Nullable String authorization;
  private final HttpClient client;

  /**
   * A connection.
   *
   * @param authorization the header of that name, if the server asks for one
   * @param authorities the file that {@link #CA_VARIABLE} names
   */
  public Connection(String url, @Nullable String authorization, @Nullable String authorities) {
    this.url = url;
    this.authorization = authorization;
    HttpClient.Builder builder =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TO_CONNECT);
    client = (authorities == null ? builder : builder.sslContext(trusting(authorities))).build();
  }

  /** Refuses a URL with a login, and names the environment variable to put it in. */
  public static void refuseLoginIn(String url, String variable) {
    if (url.matches("[^/]*//[^/]*@.*")) {
      throw new IllegalArgumentException(
          "other users can read a password in a URL; set " + variable + "=user:password");
    }
  }

  /** The authorization for {@code user:password}. */
  public static @Nullable String basic(@Nullable String login) {
    return login == null
        ? null
        : "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
  }

  private static SSLContext trusting(String file) {
    try (InputStream pem = Files.newInputStream(Path.of(file))) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        trusted.setCertificateEntry("authority " + trusted.size(), each);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.getTrustManagers(), null);
      return tls;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException(
          CA_VARIABLE + " must name a file of certificates, and " + file + " is none: " + e, e);
    }
  }

  /** Posts a text, and returns the response whatever its status. */
  public HttpResponse<byte[]> post(String path, String type, String body) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(TO_ANSWER)
            .header("Content-Type", type + "; charset=UTF-8")
            .POST(BodyPublishers.ofString(body, UTF_8));
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    try {
      return client.send(request.build(), BodyHandlers.ofByteArray());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for " + url);
    } catch (SSLHandshakeException e) {
      throw new IOException(
          "cannot trust %s: %s; if its certificate is from an authority of your own, set %s"
              .formatted(url, e.getMessage(), CA_VARIABLE),
          e);
    } catch (IOException e) {
      throw new IOException("cannot reach " + url + ": " + e, e);
    }
  }
}
