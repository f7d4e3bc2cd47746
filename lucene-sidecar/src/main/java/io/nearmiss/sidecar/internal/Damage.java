package io.nearmiss.sidecar.internal;

import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.internal.format.DataFile;
import io.nearmiss.sidecar.internal.format.SidecarTerms;
import io.nearmiss.sidecar.internal.format.StoredSection;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.IndexInput;

/**
 * Helps a {@link Section} to report damaged bytes as a {@link CorruptIndexException}.
 *
 * <p>A number that sizes an allocation or a loop is checked as it is read. A search checks nothing
 * else, which keeps its loops fast: damage makes it read out of bounds, and {@link #diagnose} then
 * asks the file's checksum whether the bytes are to blame.
 *
 * @lucene.internal
 */
public final class Damage {
  private Damage() {}

  /** Reads a vInt that lies within bounds in a sound file. */
  public static int readVInt(IndexInput in, String what, int least, long most) throws IOException {
    int value = in.readVInt();
    if (value < least || value > most) {
      throw new CorruptIndexException(
          what + " is " + value + ", and must be from " + least + " to " + most, in);
    }
    return value;
  }

  /** Reads the number of items that follow, each of which takes at least one byte. */
  public static int readCount(IndexInput in, String what) throws IOException {
    return readVInt(in, what, 0, in.length() - in.getFilePointer());
  }

  /** Reads a length and that many bytes. */
  public static byte[] readBytes(IndexInput in) throws IOException {
    byte[] bytes = new byte[readCount(in, "a length")];
    in.readBytes(bytes, 0, bytes.length);
    return bytes;
  }

  /** As {@link IndexInput#readString}, which allocates whatever length it finds. */
  public static String readString(IndexInput in) throws IOException {
    return new String(readBytes(in), StandardCharsets.UTF_8);
  }

  /**
   * Looks into a search of a segment's sections that has failed. If this returns, the caller
   * rethrows the failure: it is a time-out, say, or comes from the application's own callback.
   *
   * @throws CorruptIndexException if the segment's side-car file is damaged
   */
  public static void diagnose(SegmentTerms segment, Throwable failure) throws IOException {
    if (DataFile.isSymptom(failure)) {
      for (StoredSection section : SidecarTerms.sectionsOf(segment.terms()).values()) {
        section.diagnose(failure);
      }
    }
  }
}
