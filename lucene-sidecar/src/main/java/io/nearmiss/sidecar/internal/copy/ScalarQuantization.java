package io.nearmiss.sidecar.internal.copy;

import static org.apache.lucene.codecs.perfield.PerFieldKnnVectorsFormat.PER_FIELD_FORMAT_KEY;
import static org.apache.lucene.codecs.perfield.PerFieldKnnVectorsFormat.PER_FIELD_SUFFIX_KEY;

import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.lucene95.OrdToDocDISIReaderConfiguration;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FilterCodecReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexFileNames;
import org.apache.lucene.index.SegmentInfo;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.index.SlowCodecReaderWrapper;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;

/**
 * The settings of Lucene 9.9's scalar-quantized vector formats. Their reader does not show them
 * all, so they are read from its metadata file, whose layout is frozen.
 *
 * @param confidenceInterval null for the format's default
 * @lucene.internal
 */
public record ScalarQuantization(@Nullable Float confidenceInterval, int bits, boolean compress) {
  private static final ScalarQuantization DEFAULT = new ScalarQuantization(null, 7, false);
  private static final String META_CODEC = "Lucene99ScalarQuantizedVectorsFormatMeta";
  private static final int VERSION_WITH_BITS = 1;

  static boolean isFormat(@Nullable String name) {
    return name != null && name.matches("Lucene99(Hnsw)?ScalarQuantizedVectorsFormat");
  }

  static ScalarQuantization read(SegmentReader segment, FieldInfo field) throws IOException {
    SegmentInfo info = segment.getSegmentInfo().info;
    String suffix =
        field.getAttribute(PER_FIELD_FORMAT_KEY) + "_" + field.getAttribute(PER_FIELD_SUFFIX_KEY);
    String file = IndexFileNames.segmentFileName(info.name, suffix, "vemq");
    try (Directory compound = info.getUseCompoundFile() ? LuceneBridge.compoundReader(info) : null;
        IndexInput meta =
            (compound != null ? compound : info.dir).openInput(file, IOContext.READONCE)) {
      int version =
          CodecUtil.checkIndexHeader(meta, META_CODEC, 0, VERSION_WITH_BITS, info.getId(), suffix);
      for (int number = meta.readInt(); number != -1; number = meta.readInt()) {
        ScalarQuantization settings = readEntry(meta, version);
        if (number == field.number) {
          return settings;
        }
      }
      // Vectors of bytes are not quantized, and have no entry.
      return DEFAULT;
    }
  }

  private static ScalarQuantization readEntry(IndexInput meta, int version) throws IOException {
    meta.skipBytes(2 * Integer.BYTES); // encoding and similarity
    meta.readVLong(); // the data's offset
    meta.readVLong(); // and length
    meta.readVInt(); // dimensions
    int vectors = meta.readInt();
    ScalarQuantization settings = DEFAULT;
    if (vectors > 0) {
      int intervalBits = meta.readInt();
      Float interval = intervalBits == -1 ? null : Float.intBitsToFloat(intervalBits);
      settings =
          version == VERSION_WITH_BITS
              ? new ScalarQuantization(interval, meta.readByte(), meta.readByte() == 1)
              : new ScalarQuantization(interval, DEFAULT.bits, DEFAULT.compress);
      meta.skipBytes(2 * Float.BYTES); // the quantiles
    }
    OrdToDocDISIReaderConfiguration.fromStoredMeta(meta, vectors);
    return settings;
  }

  /**
   * A segment that a codec with other settings can copy. It shows only the original vectors, since
   * Lucene would reuse quantized ones without comparing their bits.
   */
  public static CodecReader hiddenIn(SegmentReader segment) throws IOException {
    for (FieldInfo field : segment.getFieldInfos()) {
      if (isFormat(field.getAttribute(PER_FIELD_FORMAT_KEY))) {
        return new OriginalVectors(segment);
      }
    }
    return segment;
  }

  private static final class OriginalVectors extends FilterCodecReader {
    private final KnnVectorsReader vectors;

    OriginalVectors(SegmentReader segment) throws IOException {
      super(segment);
      // This wrapper offers no more than LeafReader's methods, but it leaves a CodecReader as it
      // is.
      vectors = SlowCodecReaderWrapper.wrap(new PlainLeaf(segment)).getVectorReader();
    }

    @Override
    public KnnVectorsReader getVectorReader() {
      return vectors;
    }

    @Override
    public @Nullable CacheHelper getCoreCacheHelper() {
      return null;
    }

    @Override
    public @Nullable CacheHelper getReaderCacheHelper() {
      return null;
    }
  }

  private static final class PlainLeaf extends FilterLeafReader {
    PlainLeaf(SegmentReader segment) {
      super(segment);
    }

    @Override
    public @Nullable CacheHelper getCoreCacheHelper() {
      return null;
    }

    @Override
    public @Nullable CacheHelper getReaderCacheHelper() {
      return null;
    }
  }
}
