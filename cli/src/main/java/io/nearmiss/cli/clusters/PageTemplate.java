package io.nearmiss.cli.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.util.IOConsumer;

/** The review page around its data. Its security policy names the style and script by hash. */
final class PageTemplate {
  private static final String DATA = "{{data}}";

  /** They are joined into one module. The first five know nothing of what is on the screen. */
  private static final List<String> SCRIPTS =
      List.of(
          "outcomes.js",
          "decisions-file.js",
          "column.js",
          "review.js",
          "listing.js",
          "storage.js",
          "text.js",
          "spelling.js",
          "graph.js",
          "view.js",
          "cluster-list.js",
          "detail.js",
          "dialogs.js",
          "actions.js",
          "keys.js",
          "start.js");

  private PageTemplate() {}

  static void write(Writer out, IOConsumer<Writer> data) throws IOException {
    String style = resource("review.css");
    StringBuilder scripts = new StringBuilder();
    for (String name : SCRIPTS) {
      scripts.append(resource(name));
    }
    String script = scripts.toString();
    String page =
        resource("review.html")
            .replace("{{style hash}}", hash(style))
            .replace("{{script hash}}", hash(script))
            .replace("{{style}}", style)
            .replace("{{script}}", script);
    int at = page.indexOf(DATA);
    out.append(page, 0, at);
    data.accept(out);
    out.append(page, at + DATA.length(), page.length());
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(PageTemplate.class.getResourceAsStream(name))) {
      // A browser drops a checkout's carriage returns before it compares hashes.
      return new String(in.readAllBytes(), UTF_8).replace("\r", "");
    }
  }

  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
