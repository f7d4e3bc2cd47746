package io.nearmiss.dindex.existing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.IndexCopy;
import io.nearmiss.sidecar.NewIndex;
import io.nearmiss.sidecar.SidecarCache;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WayBackTest {
  /** Opens an index with lucene-core alone on the class path, and counts its documents. */
  private static Object documentsSeenByStockLucene(Path index) throws Exception {
    URL[] core = {Directory.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader stock = new URLClassLoader(core, ClassLoader.getPlatformClassLoader());
        Closeable directory =
            (Closeable)
                stock
                    .loadClass(FSDirectory.class.getName())
                    .getMethod("open", Path.class)
                    .invoke(null, index)) {
      Class<?> readers = stock.loadClass(DirectoryReader.class.getName());
      Class<?> directories = stock.loadClass(Directory.class.getName());
      try (Closeable reader =
          (Closeable) readers.getMethod("open", directories).invoke(null, directory)) {
        return readers.getMethod("numDocs").invoke(reader);
      }
    }
  }

  private static void assertExact(ExistingIndex index, boolean fromSidecar) throws IOException {
    new PlainScan(index.reader()).check("name", "ab cé", 3, 5);
    assertEquals(fromSidecar, SidecarCache.bytesUsed(index.reader()) == 0);
  }

  @Test
  void stockLuceneOpensAStrippedCopyThoughNotAnEnrichedOne(@TempDir Path temp) throws Exception {
    Random random = new Random(4);
    NewIndex.write(
        temp.resolve("original"),
        new IndexWriterConfig(),
        writer -> {
          for (int i = 0; i < 200; i++) {
            String value = PlainScan.randomText(random);
            writer.addDocument(List.of(new StoredField(PlainScan.TRUTH, value)));
          }
        });
    try (ExistingIndex original = ExistingIndex.open(temp.resolve("original"))) {
      IndexCopy.of(original)
          .withStoredValues(PlainScan.TRUTH, "name")
          .withSection("name", DIndexSection.FASTEST)
          .writeTo(temp.resolve("enriched"));
    }
    try (ExistingIndex enriched = ExistingIndex.open(temp.resolve("enriched"))) {
      assertExact(enriched, true);
      IndexCopy.of(enriched).withoutSidecars().writeTo(temp.resolve("stripped"));
    }
    try (ExistingIndex stripped = ExistingIndex.open(temp.resolve("stripped"))) {
      assertExact(stripped, false);
    }

    assertEquals(200, documentsSeenByStockLucene(temp.resolve("stripped")));
    Exception failure =
        assertThrows(
            InvocationTargetException.class,
            () -> documentsSeenByStockLucene(temp.resolve("enriched")));
    assertTrue(failure.getCause().getMessage().contains("'NearMiss'"));
  }
}
