package io.nearmiss.sidecar;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexNotFoundException;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.StringHelper;
import org.apache.lucene.util.Version;
import org.jspecify.annotations.Nullable;

/** Says why Lucene would not open an index, and what to do. */
final class OpenFailure {
  /** The first layout of the commit file that records its writer's version. */
  private static final int FIRST_WITH_VERSION = 6;

  private static final Pattern MISSING_FORMAT = Pattern.compile("(?:with name|codec) '([^']+)'");

  private OpenFailure() {}

  /** The rest of a sentence that starts with the path. */
  static String explain(Path path, Directory directory, Exception failure) throws IOException {
    if (failure instanceof IndexNotFoundException) {
      return NewIndex.isUnfinished(path)
          ? " holds an unfinished index; wait for the command that makes it, or run that again"
          : " holds no Lucene index; name the directory that has the segments_N file";
    }
    String cause = String.valueOf(failure.getMessage());
    Version writer = writerOf(directory);
    if (writer != null
        && !Version.LATEST.onOrAfter(Version.fromBits(writer.major, writer.minor, 0))) {
      return " was written by Lucene %s, which is newer than this Lucene %s; run nearmiss on Lucene %s.%s or later%s"
          .formatted(
              writer,
              Version.LATEST,
              writer.major,
              writer.minor,
              writer.major == 10 && Version.LATEST.major < 10 ? " (the Lucene 10 bundle)" : "");
    }
    if (failure instanceof IndexFormatTooOldException) {
      return " is too old for Lucene %s, which reads indexes created by Lucene %s or later; index its documents again"
          .formatted(Version.LATEST, Version.LATEST.major - 1);
    }
    Matcher missing = MISSING_FORMAT.matcher(cause);
    if (!missing.find()) {
      return " cannot be opened by Lucene " + Version.LATEST + ": " + cause;
    }
    String format = missing.group(1);
    return format.startsWith("Lucene")
        ? " needs Lucene's format " + format + "; put lucene-backward-codecs on the class path"
        : " needs the format "
            + format
            + " of another product; put that product's jar on the class path, or export its values to a file";
  }

  /** Lucene reports the version only of an index that it can open. */
  private static @Nullable Version writerOf(Directory directory) throws IOException {
    String commit = SegmentInfos.getLastCommitSegmentsFileName(directory);
    try (IndexInput in = directory.openInput(commit, IOContext.READONCE)) {
      if (CodecUtil.readBEInt(in) != CodecUtil.CODEC_MAGIC
          || CodecUtil.checkHeaderNoMagic(in, "segments", 0, Integer.MAX_VALUE)
              < FIRST_WITH_VERSION) {
        return null;
      }
      // Lucene looks at the format's number before the checksum, and takes damage for age.
      long afterHeader = in.getFilePointer();
      CodecUtil.checksumEntireFile(in);
      in.seek(afterHeader + StringHelper.ID_LENGTH);
      in.skipBytes(Byte.toUnsignedInt(in.readByte()));
      return Version.fromBits(in.readVInt(), in.readVInt(), in.readVInt());
    }
  }
}
