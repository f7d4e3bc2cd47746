package io.nearmiss.solr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.closs.ClusterFile;
import io.nearmiss.closs.Clusters;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.solr.rest.ManagedResourceStorage.StorageIO;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each field's clusters where Solr keeps managed synonyms: in the config set. A ZooKeeper
 * node holds a megabyte at most, so the gzipped {@link ClusterFile} is cut into parts. The head is
 * written last, and so never names parts that are incomplete.
 *
 * <pre>
 * _nearmiss_FIELD.head         nearmiss published 1 VERSION PARTS
 * _nearmiss_FIELD.VERSION.N    part N, from 0
 * </pre>
 */
final class ClusterStore {
  private static final int PART_BYTES = 1 << 19;
  private static final String FORMAT = "nearmiss published 1";
  private static final Pattern HEAD = Pattern.compile(FORMAT + " ([0-9a-f-]{36}) (\\d{1,6})\\s*");

  record Head(String version, int parts) {}

  private final StorageIO storage;

  ClusterStore(StorageIO storage) {
    this.storage = storage;
  }

  /** What is published for a field, if anything. */
  @Nullable Head head(String field) throws IOException {
    if (!storage.exists(name(field, "head"))) {
      return null;
    }
    Matcher head = HEAD.matcher(new String(get(name(field, "head")), UTF_8));
    if (!head.matches()) {
      throw new IOException(
          name(field, "head")
              + " is damaged, or of a newer format than \""
              + FORMAT
              + "\": delete it from the config set and publish again");
    }
    return new Head(head.group(1), Integer.parseInt(head.group(2)));
  }

  Clusters read(String field, Head head) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    for (int part = 0; part < head.parts; part++) {
      zipped.write(get(name(field, head, part)));
    }
    InputStream whole = new ByteArrayInputStream(zipped.toByteArray());
    try (Reader in = new InputStreamReader(new GZIPInputStream(whole), UTF_8)) {
      return ClusterFile.read(in);
    }
  }

  /** Replaces a field's clusters. */
  Head write(String field, Clusters clusters) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (Writer out = new OutputStreamWriter(new GZIPOutputStream(zipped), UTF_8)) {
      ClusterFile.write(clusters, out);
    }
    byte[] bytes = zipped.toByteArray();
    Head head = new Head(UUID.randomUUID().toString(), (bytes.length - 1) / PART_BYTES + 1);
    Head old = head(field);
    for (int part = 0; part < head.parts; part++) {
      int end = Math.min(bytes.length, (part + 1) * PART_BYTES);
      put(name(field, head, part), Arrays.copyOfRange(bytes, part * PART_BYTES, end));
    }
    put(name(field, "head"), (FORMAT + " " + head.version + " " + head.parts).getBytes(UTF_8));
    for (int part = 0; old != null && part < old.parts; part++) {
      storage.delete(name(field, old, part));
    }
    return head;
  }

  private byte[] get(String name) throws IOException {
    try (InputStream in = storage.openInputStream(name)) {
      return in.readAllBytes();
    }
  }

  private void put(String name, byte[] bytes) throws IOException {
    try (OutputStream out = storage.openOutputStream(name)) {
      out.write(bytes);
    }
  }

  private static String name(String field, Head head, int part) {
    return name(field, head.version + "." + part);
  }

  /** A dynamic field's name may hold anything, a slash too. */
  private static String name(String field, String ending) {
    return "_nearmiss_" + URLEncoder.encode(field, UTF_8) + "." + ending;
  }
}
