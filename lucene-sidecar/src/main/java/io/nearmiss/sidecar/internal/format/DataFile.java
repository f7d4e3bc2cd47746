package io.nearmiss.sidecar.internal.format;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;

/**
 * An open {@code .nmd} file, which holds the blocks of a segment's sections. Thread-safe.
 *
 * @lucene.internal
 */
public final class DataFile implements Closeable {
  private final String name;
  private final IndexInput in;

  // What the checksum said when a failure first made us ask. Index files never change.
  private boolean diagnosed;
  private @Nullable CorruptIndexException damage;

  DataFile(String name, IndexInput in) {
    this.name = name;
    this.in = in;
  }

  /** The bytes of one block, under a description that names this file. */
  IndexInput block(String section, long offset, long length) throws IOException {
    return in.slice(name + ", section " + section, offset, length);
  }

  void checkIntegrity() throws IOException {
    CodecUtil.checksumEntireFile(in);
  }

  /** Throws if the failure can come from damage, and the file is damaged. */
  void diagnose(Throwable failure) throws IOException {
    CorruptIndexException found = isSymptom(failure) ? damage() : null;
    if (found != null) {
      throw new CorruptIndexException(
          found.getOriginalMessage(), found.getResourceDescription(), failure);
    }
  }

  /** Whether reading wrong numbers can end like this. Nothing else is worth reading a file for. */
  public static boolean isSymptom(Throwable failure) {
    return failure instanceof IndexOutOfBoundsException
        || failure instanceof EOFException
        || failure instanceof BufferUnderflowException
        || failure instanceof IllegalArgumentException
        || failure instanceof ArithmeticException
        || failure instanceof NullPointerException
        || failure instanceof AssertionError
        // These two are what Lucene's inputs throw for a vInt that does not end.
        || failure.getClass() == IOException.class
        || failure.getClass() == RuntimeException.class;
  }

  private synchronized @Nullable CorruptIndexException damage() throws IOException {
    if (!diagnosed) {
      try {
        checkIntegrity();
      } catch (CorruptIndexException e) {
        damage = e;
      }
      diagnosed = true;
    }
    return damage;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
