package io.nearmiss.closs.server.dsl;

import java.util.List;
import org.apache.lucene.util.BytesRef;

/** Takes apart what another node has sent as a list. */
final class Wire {
  private Wire() {}

  /** One part, as the type that its writer gave it. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T part(Object list, int index) {
    return (T) ((List<?>) list).get(index);
  }

  static byte[] bytes(Object bytesRef) {
    return BytesRef.deepCopyOf((BytesRef) bytesRef).bytes;
  }
}
