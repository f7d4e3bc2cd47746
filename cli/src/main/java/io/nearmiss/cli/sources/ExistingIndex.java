package io.nearmiss.cli.sources;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;

/** An index on disk, open for reading. */
public record ExistingIndex(DirectoryReader reader) implements Closeable {
  /** Opens the latest commit. */
  public static ExistingIndex open(Path path) throws IOException {
    Directory directory = FSDirectory.open(path);
    if (!DirectoryReader.indexExists(directory)) {
      directory.close();
      throw new IllegalArgumentException(path + " holds no Lucene index");
    }
    return new ExistingIndex(DirectoryReader.open(directory));
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(reader, reader.directory());
  }
}
