package io.nearmiss.closs.internal.candidates;

import java.io.IOException;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BitUtil;

/** Unsigned shorts in their stored form, since Lucene reads and writes only bytes in bulk. */
final class StoredShorts {
  private byte[] bytes = new byte[64];
  private int size;

  void read(DataInput in, int count) throws IOException {
    resize(count);
    in.readBytes(bytes, 0, count * Short.BYTES);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeBytes(bytes, size * Short.BYTES);
  }

  int size() {
    return size;
  }

  void resize(int count) {
    bytes = ArrayUtil.grow(bytes, count * Short.BYTES);
    size = count;
  }

  void add(int value) {
    resize(size + 1);
    set(size - 1, value);
  }

  void set(int index, int value) {
    assert value >= 0 && value <= Character.MAX_VALUE : value;
    BitUtil.VH_LE_SHORT.set(bytes, index * Short.BYTES, (short) value);
  }

  int get(int index) {
    return Short.toUnsignedInt((short) BitUtil.VH_LE_SHORT.get(bytes, index * Short.BYTES));
  }
}
