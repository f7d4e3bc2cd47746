package io.nearmiss.sidecar.internal.copy;

import io.nearmiss.sidecar.SidecarPostingsFormat;
import io.nearmiss.sidecar.internal.format.SidecarTerms;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.DocValuesFormat;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.codecs.StoredFieldsFormat;
import org.apache.lucene.codecs.lucene90.Lucene90StoredFieldsFormat;
import org.apache.lucene.codecs.perfield.PerFieldDocValuesFormat;
import org.apache.lucene.codecs.perfield.PerFieldKnnVectorsFormat;
import org.apache.lucene.codecs.perfield.PerFieldPostingsFormat;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.SegmentReader;
import org.jspecify.annotations.Nullable;

/**
 * Lucene's default codec with the choices that an index records: each field's formats, which a
 * suggester's field cannot do without, and the compression of stored fields. It has no side-cars.
 *
 * @lucene.internal
 */
public final class SourceFormats extends FilterCodec {
  private final Map<String, PostingsFormat> postings = new HashMap<>();
  private final Map<String, DocValuesFormat> docValues = new HashMap<>();
  private final Map<SegmentReader, Map<String, KnnVectorsFormat>> vectors = new HashMap<>();
  private Map<String, KnnVectorsFormat> currentVectors = Map.of();
  private boolean bestCompression;

  public SourceFormats(List<SegmentReader> segments) throws IOException {
    super(Codec.getDefault().getName(), Codec.getDefault());
    for (SegmentReader segment : segments) {
      String mode = segment.getSegmentInfo().info.getAttribute(Lucene90StoredFieldsFormat.MODE_KEY);
      bestCompression |= Lucene90StoredFieldsFormat.Mode.BEST_COMPRESSION.name().equals(mode);
      for (FieldInfo info : segment.getFieldInfos()) {
        String postingsFormat =
            segment.terms(info.name) instanceof SidecarTerms terms
                ? terms.stockFormat()
                : info.getAttribute(PerFieldPostingsFormat.PER_FIELD_FORMAT_KEY);
        keep(postings, info, postingsFormat, PostingsFormat::forName);
        String docValuesFormat = info.getAttribute(PerFieldDocValuesFormat.PER_FIELD_FORMAT_KEY);
        keep(docValues, info, docValuesFormat, DocValuesFormat::forName);
      }
      vectors.put(segment, vectorFormats(segment));
    }
  }

  private static Map<String, KnnVectorsFormat> vectorFormats(SegmentReader segment)
      throws IOException {
    Map<String, KnnVectorsFormat> formats = new HashMap<>();
    for (FieldInfo info : segment.getFieldInfos()) {
      keep(
          formats,
          info,
          info.getAttribute(PerFieldKnnVectorsFormat.PER_FIELD_FORMAT_KEY),
          KnnVectorsFormat::forName);
      if (info.getVectorDimension() > 0
          && Codec.getDefault().knnVectorsFormat() instanceof PerFieldKnnVectorsFormat stock) {
        KnnVectorsFormat byName =
            formats.getOrDefault(info.name, stock.getKnnVectorsFormatForField(info.name));
        formats.put(info.name, VectorFormats.like(byName, segment, info));
      }
    }
    return formats;
  }

  /** Takes the vector settings of the segment that is copied next: each may have its own. */
  public void follow(SegmentReader segment) {
    currentVectors = vectors.getOrDefault(segment, Map.of());
  }

  private static <F> void keep(
      Map<String, F> formats, FieldInfo info, @Nullable String name, Function<String, F> byName) {
    // Lucene's Bloom filter, when it is created by name, can only read. So can its old formats.
    // Side-cars, under either of their names, are the copy's own choice.
    if (name != null
        && !name.startsWith(SidecarPostingsFormat.NAME)
        && !name.equals("BloomFilter")) {
      F format = byName.apply(name);
      if (!format.getClass().getName().contains(".backward_codecs.")) {
        formats.put(info.name, format);
      }
    }
  }

  @Override
  public StoredFieldsFormat storedFieldsFormat() {
    return bestCompression && delegate.storedFieldsFormat() instanceof Lucene90StoredFieldsFormat
        ? new Lucene90StoredFieldsFormat(Lucene90StoredFieldsFormat.Mode.BEST_COMPRESSION)
        : delegate.storedFieldsFormat();
  }

  @Override
  public PostingsFormat postingsFormat() {
    if (!(delegate.postingsFormat() instanceof PerFieldPostingsFormat stock)) {
      return delegate.postingsFormat();
    }
    return new PerFieldPostingsFormat() {
      @Override
      public PostingsFormat getPostingsFormatForField(String field) {
        return postings.getOrDefault(field, stock.getPostingsFormatForField(field));
      }
    };
  }

  @Override
  public DocValuesFormat docValuesFormat() {
    if (!(delegate.docValuesFormat() instanceof PerFieldDocValuesFormat stock)) {
      return delegate.docValuesFormat();
    }
    return new PerFieldDocValuesFormat() {
      @Override
      public DocValuesFormat getDocValuesFormatForField(String field) {
        return docValues.getOrDefault(field, stock.getDocValuesFormatForField(field));
      }
    };
  }

  @Override
  public KnnVectorsFormat knnVectorsFormat() {
    if (!(delegate.knnVectorsFormat() instanceof PerFieldKnnVectorsFormat stock)) {
      return delegate.knnVectorsFormat();
    }
    return new PerFieldKnnVectorsFormat() {
      @Override
      public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
        return currentVectors.getOrDefault(field, stock.getKnnVectorsFormatForField(field));
      }
    };
  }
}
