package io.nearmiss.sidecar;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexNotFoundException;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.index.SoftDeletesDirectoryReaderWrapper;
import org.apache.lucene.index.StandardDirectoryReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The latest commit of an index on disk. It takes no lock and writes nothing, so another process
 * may go on writing to the index.
 */
public final class ExistingIndex implements Closeable {
  private final Path path;
  private final Directory directory;
  private final StandardDirectoryReader commit;
  private final DirectoryReader live;

  private ExistingIndex(Path path, Directory directory, StandardDirectoryReader commit)
      throws IOException {
    this.path = path;
    this.directory = directory;
    this.commit = commit;
    String softDeletes = softDeletesField();
    live =
        softDeletes == null ? commit : new SoftDeletesDirectoryReaderWrapper(commit, softDeletes);
  }

  /**
   * Opens an index.
   *
   * @throws IllegalArgumentException with the way out, if there is no index, or it is too new, too
   *     old or needs another product's codec
   * @throws org.apache.lucene.index.CorruptIndexException if it is damaged
   */
  public static ExistingIndex open(Path path) throws IOException {
    // FSDirectory would create it.
    if (!Files.isDirectory(path)) {
      throw new IllegalArgumentException(
          path + " is not a directory; name the directory that holds a Lucene index");
    }
    Directory directory = FSDirectory.open(path);
    DirectoryReader reader = null;
    ExistingIndex index = null;
    try {
      reader = DirectoryReader.open(directory);
      index = new ExistingIndex(path, directory, (StandardDirectoryReader) reader);
      return index;
    } catch (IndexNotFoundException
        | IndexFormatTooNewException
        | IndexFormatTooOldException
        | IllegalArgumentException e) {
      throw new IllegalArgumentException(path + OpenFailure.explain(path, directory, e), e);
    } finally {
      if (index == null) {
        IOUtils.closeWhileHandlingException(reader, directory);
      }
    }
  }

  /** A reader to which soft-deleted documents are deleted. It closes with this index. */
  public DirectoryReader reader() {
    return live;
  }

  /** The fields and their side-cars, from metadata alone. */
  public IndexSummary describe() throws IOException {
    return IndexSummary.of(segmentInfos(), segments(), live.numDocs());
  }

  /**
   * Reads every segment's data, side-cars included, and compares it with its checksum.
   *
   * @throws org.apache.lucene.index.CorruptIndexException naming the first damaged file
   */
  public void verify() throws IOException {
    for (SegmentReader segment : segments()) {
      Deadline.INTERRUPTS.check();
      segment.checkIntegrity();
    }
  }

  Path path() {
    return path;
  }

  SegmentInfos segmentInfos() {
    return commit.getSegmentInfos();
  }

  /** The segments, with their soft-deleted documents. */
  List<SegmentReader> segments() {
    return commit.leaves().stream().map(leaf -> (SegmentReader) leaf.reader()).toList();
  }

  @Nullable String softDeletesField() {
    for (SegmentReader segment : segments()) {
      String field = segment.getFieldInfos().getSoftDeletesField();
      if (field != null) {
        return field;
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(live, directory);
  }
}
