package io.nearmiss.benchmarks.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;

/**
 * A server on this machine. The JDK's oldest client is used as it costs the least CPU.
 *
 * @param prefix what stands before every path
 */
public record LoopbackServer(int port, String prefix) {
  private static final int TIME_OUT_MILLIS = 120_000;
  private static final int NO_TIME_OUT = 0;

  /** The body of a reply. */
  public String get(String path) throws IOException {
    return reply(open(path, TIME_OUT_MILLIS));
  }

  /** The body of the reply to a POST. */
  public String post(String path, String type, String body) throws IOException {
    // Loading a million values takes minutes.
    return reply(send(open(path, NO_TIME_OUT), type, body));
  }

  /** Posts a request, reads and drops the whole reply, and returns its HTTP status. */
  public int statusOf(String path, String type, String body) throws IOException {
    HttpURLConnection connection = send(open(path, TIME_OUT_MILLIS), type, body);
    int status = connection.getResponseCode();
    try (InputStream in =
        status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
      if (in != null) {
        in.transferTo(OutputStream.nullOutputStream());
      }
    }
    return status;
  }

  private static HttpURLConnection send(HttpURLConnection connection, String type, String body)
      throws IOException {
    connection.setDoOutput(true);
    connection.setRequestProperty("Content-Type", type + "; charset=UTF-8");
    try (OutputStream out = connection.getOutputStream()) {
      out.write(body.getBytes(UTF_8));
    }
    return connection;
  }

  private HttpURLConnection open(String path, int timeOutMillis) throws IOException {
    URI uri = URI.create("http://127.0.0.1:" + port + prefix + path);
    HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
    connection.setReadTimeout(timeOutMillis);
    return connection;
  }

  private static String reply(HttpURLConnection connection) throws IOException {
    try (InputStream in = connection.getInputStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
