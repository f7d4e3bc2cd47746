package io.nearmiss.sidecar;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;

/**
 * Makes an index in a new or empty directory, all or nothing.
 *
 * <p>The index is written in the subdirectory {@code .nearmiss-unfinished}. Its files are then
 * listed there and moved up, the commit last. So whenever the process dies, the directory either is
 * the whole index or does not open, and the next run knows exactly which files are left-overs.
 */
public final class NewIndex {
  private static final String UNFINISHED = ".nearmiss-unfinished";
  private static final String LOCK = "lock";

  private final Path target;
  private final Path unfinished;
  private final Path staged;
  private final Path moveList;

  private NewIndex(Path target) {
    this.target = target;
    this.unfinished = target.resolve(UNFINISHED);
    this.staged = unfinished.resolve("index");
    this.moveList = unfinished.resolve("moving");
  }

  /**
   * Lets {@code fill} add documents, then commits them. If anything throws, all that was written is
   * removed. The writer is closed here.
   *
   * @throws IllegalArgumentException as {@link #checkTarget} does, or if another run is writing
   */
  public static void write(Path target, IndexWriterConfig config, IOConsumer<IndexWriter> fill)
      throws IOException {
    write(target, config, UnaryOperator.identity(), fill);
  }

  static void write(
      Path target,
      IndexWriterConfig config,
      UnaryOperator<Directory> wrapper,
      IOConsumer<IndexWriter> fill)
      throws IOException {
    checkTarget(target);
    NewIndex index = new NewIndex(target);
    List<Path> created = new ArrayList<>(List.of(index.unfinished));
    for (Path path = target.toAbsolutePath();
        path != null && Files.notExists(path, LinkOption.NOFOLLOW_LINKS);
        path = path.getParent()) {
      created.add(path);
    }
    try (Directory lockDirectory = FSDirectory.open(index.unfinished)) {
      Lock lock = index.lock(lockDirectory);
      try (lock) {
        index.writeLocked(config, wrapper, fill, lock);
      } finally {
        // Deleting fails, as it should, at a directory that has something in it.
        IOUtils.deleteFilesIgnoringExceptions(index.unfinished.resolve(LOCK));
        IOUtils.deleteFilesIgnoringExceptions(created);
      }
    }
  }

  /**
   * Refuses now what {@link #write} would refuse, for callers that have long work to do first.
   *
   * @throws IllegalArgumentException if the target holds anything but an interrupted run's files
   */
  public static void checkTarget(Path target) throws IOException {
    if (!Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    if (!Files.isDirectory(target)) {
      throw new IllegalArgumentException(
          target + " is not a directory; name a new or empty directory for the index");
    }
    NewIndex index = new NewIndex(target);
    List<Path> foreign = new ArrayList<>(list(target));
    if (Files.isDirectory(index.unfinished, LinkOption.NOFOLLOW_LINKS)) {
      foreign.remove(index.unfinished);
      foreign.removeAll(index.movedFiles());
    }
    if (!foreign.isEmpty()) {
      throw new IllegalArgumentException(
          target
              + " is not empty (it holds "
              + foreign.get(0).getFileName()
              + ") and nothing is overwritten; name a new or empty directory");
    }
  }

  /** A place for temporary files while the target is written, which goes when the run ends. */
  static Path scratch(Path target) {
    return target.resolve(UNFINISHED).resolve("scratch");
  }

  /** Whether a run is writing to a directory, or was interrupted there. */
  static boolean isUnfinished(Path directory) {
    return Files.isDirectory(directory.resolve(UNFINISHED));
  }

  private Lock lock(Directory directory) throws IOException {
    try {
      return directory.obtainLock(LOCK);
    } catch (LockObtainFailedException e) {
      throw new IllegalArgumentException(
          target + " is being written by another run; wait for it, or name another directory", e);
    }
  }

  private void writeLocked(
      IndexWriterConfig config,
      UnaryOperator<Directory> wrapper,
      IOConsumer<IndexWriter> fill,
      Lock lock)
      throws IOException {
    // Another run may have finished between the first look and the lock.
    checkTarget(target);
    clear(movedFiles());
    boolean published = false;
    try {
      config.setOpenMode(IndexWriterConfig.OpenMode.CREATE).setCommitOnClose(false);
      try (Directory directory = wrapper.apply(FSDirectory.open(staged));
          IndexWriter writer = new IndexWriter(directory, config)) {
        fill.accept(writer);
        writer.commit();
      }
      lock.ensureValid();
      publish();
      published = true;
    } finally {
      clear(published ? List.of() : movedFiles());
    }
    IOUtils.fsync(target, true);
  }

  private void publish() throws IOException {
    SegmentInfos commit;
    try (Directory directory = FSDirectory.open(staged)) {
      commit = SegmentInfos.readLatestCommit(directory);
    }
    List<String> files = List.copyOf(commit.files(false));
    Files.write(moveList, files);
    IOUtils.fsync(moveList, false);
    for (String file : files) {
      moveUp(file);
    }
    IOUtils.fsync(target, true);
    moveUp(commit.getSegmentsFileName());
  }

  private void moveUp(String file) throws IOException {
    Files.move(staged.resolve(file), target.resolve(file), StandardCopyOption.ATOMIC_MOVE);
  }

  /** Never includes a commit, so a finished index is never taken for left-overs. */
  private List<Path> movedFiles() throws IOException {
    if (!Files.exists(moveList)) {
      return List.of();
    }
    List<String> names = Files.readAllLines(moveList);
    return list(target).stream()
        .filter(file -> names.contains(String.valueOf(file.getFileName())))
        .toList();
  }

  private void clear(List<Path> moved) throws IOException {
    IOUtils.deleteFilesIfExist(moved);
    IOUtils.rm(staged, scratch(target), moveList);
  }

  private static List<Path> list(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().toList();
    }
  }
}
