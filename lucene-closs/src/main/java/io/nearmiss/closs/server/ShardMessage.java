package io.nearmiss.closs.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.util.BytesRef;

/**
 * The bytes of a question or an answer: the protocol's version, and then numbers and strings as
 * Lucene's {@code DataOutput} writes them. They are never stored, so only one version is read.
 */
final class ShardMessage {
  static final int VERSION = 1;

  private ShardMessage() {}

  static class Writer {
    private final ByteBuffersDataOutput out = new ByteBuffersDataOutput();

    Writer() {
      out.writeInt(VERSION);
    }

    final void writeFlag(boolean flag) {
      writeInt(flag ? 1 : 0);
    }

    final void writeInt(int number) {
      writeLong(number);
    }

    final void writeLong(long number) {
      try {
        out.writeZLong(number);
      } catch (IOException cannotHappenInMemory) {
        throw new UncheckedIOException(cannotHappenInMemory);
      }
    }

    final void writeString(String string) {
      BytesRef utf8 = new BytesRef(string);
      writeInt(utf8.length);
      out.writeBytes(utf8.bytes, utf8.offset, utf8.length);
    }

    final void writeFloat(float number) {
      writeLong(Float.floatToIntBits(number));
    }

    final void writeStrings(List<String> strings) {
      writeList(strings, this::writeString);
    }

    final <T> void writeList(List<T> list, Consumer<T> writeOne) {
      writeInt(list.size());
      list.forEach(writeOne);
    }

    /** Equal maps give equal bytes. */
    final <T> void writeMap(Map<String, T> map, Consumer<T> writeValue) {
      writeList(
          map.entrySet().stream().sorted(Map.Entry.comparingByKey()).toList(),
          entry -> {
            writeString(entry.getKey());
            writeValue.accept(entry.getValue());
          });
    }

    final long size() {
      return out.size();
    }

    byte[] toBytes() {
      return out.toArrayCopy();
    }
  }

  /** Any client can send a question, so no size is trusted beyond the bytes that are there. */
  static final class Reader {
    private final byte[] bytes;
    private final ByteArrayDataInput in;

    Reader(byte[] bytes) {
      this.bytes = bytes;
      in = new ByteArrayDataInput(bytes);
      require(bytes.length >= Integer.BYTES);
      int version = in.readInt();
      if (version != VERSION) {
        throw new IllegalArgumentException(
            "another node speaks version %s of nearmiss's shard protocol, and this one version %s:"
                    .formatted(version, VERSION)
                + " install the same release of nearmiss on every node");
      }
    }

    int length() {
      return bytes.length;
    }

    boolean isAtEnd() {
      return in.eof();
    }

    boolean readFlag() {
      return readInt() != 0;
    }

    int readInt() {
      long number = readLong();
      require(number >= 0 && number <= Integer.MAX_VALUE);
      return (int) number;
    }

    long readLong() {
      try {
        return in.readZLong();
      } catch (IOException | IndexOutOfBoundsException e) {
        throw damaged();
      }
    }

    <E extends Enum<E>> E readEnum(E[] values) {
      String name = readString();
      return Stream.of(values)
          .filter(value -> value.name().equals(name))
          .findAny()
          .orElseThrow(Reader::damaged);
    }

    String readString() {
      int length = readSize();
      String string = new String(bytes, in.getPosition(), length, UTF_8);
      in.skipBytes(length);
      return string;
    }

    float readFloat() {
      return Float.intBitsToFloat((int) readLong());
    }

    List<String> readStrings() {
      return readList(this::readString);
    }

    <T> List<T> readList(Supplier<T> readOne) {
      return readList(Integer.MAX_VALUE, readOne);
    }

    <T> List<T> readList(int longest, Supplier<T> readOne) {
      int size = readSize();
      require(size <= longest);
      return Stream.generate(readOne).limit(size).toList();
    }

    <T> Map<String, T> readMap(Supplier<T> readValue) {
      Map<String, T> map = new HashMap<>();
      for (int left = readSize(); left > 0; left--) {
        map.put(readString(), readValue.get());
      }
      return map;
    }

    private int readSize() {
      int size = readInt();
      require(size <= bytes.length - in.getPosition());
      return size;
    }

    private static void require(boolean condition) {
      if (!condition) {
        throw damaged();
      }
    }

    private static IllegalArgumentException damaged() {
      return new IllegalArgumentException("a message between nearmiss's shards is damaged");
    }
  }
}
