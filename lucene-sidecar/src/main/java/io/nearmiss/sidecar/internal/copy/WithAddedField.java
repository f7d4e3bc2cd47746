package io.nearmiss.sidecar.internal.copy;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.codecs.FieldsProducer;
import org.apache.lucene.codecs.NormsProducer;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.FilterCodecReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.VectorEncoding;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.jspecify.annotations.Nullable;

/**
 * A segment with one more indexed field, for {@code addIndexes}. Unlike a ParallelLeafReader it
 * shows the segment's own codec readers, so stored fields and vector graphs are copied in bulk.
 */
final class WithAddedField extends FilterCodecReader {
  private final FieldInfo added;
  private final Terms terms;
  private final @Nullable FieldInfo model;
  private final FieldInfos infos;

  /** The new field has the options and norms of {@code model}; without one, it is a keyword. */
  WithAddedField(CodecReader in, String name, int number, Terms terms, @Nullable FieldInfo model) {
    super(in);
    this.added = newFieldInfo(name, number, model);
    this.terms = terms;
    this.model = model;
    List<FieldInfo> all = new ArrayList<>(List.of(added));
    in.getFieldInfos().forEach(all::add);
    this.infos = new FieldInfos(all.toArray(FieldInfo[]::new));
  }

  /** By reflection, because Lucene 10 has one more parameter: the kind of doc-values skip index. */
  private static FieldInfo newFieldInfo(String name, int number, @Nullable FieldInfo model) {
    boolean termVectors = false;
    boolean omitNorms = model == null || model.omitsNorms();
    boolean payloads = model != null && model.hasPayloads();
    IndexOptions options = model == null ? IndexOptions.DOCS : model.getIndexOptions();
    List<Object> arguments =
        new ArrayList<>(
            List.<Object>of(
                name, number, termVectors, omitNorms, payloads, options, DocValuesType.NONE));
    Constructor<?> constructor = FieldInfo.class.getConstructors()[0];
    Class<?> next = constructor.getParameterTypes()[arguments.size()];
    try {
      if (next.isEnum()) {
        arguments.add(next.getField("NONE").get(null));
      }
      // No doc-values updates, attributes, points or vectors; neither soft deletes nor parents.
      arguments.addAll(List.of(-1L, new HashMap<String, String>(), 0, 0, 0, 0));
      arguments.addAll(
          List.of(VectorEncoding.FLOAT32, VectorSimilarityFunction.EUCLIDEAN, false, false));
      return (FieldInfo) constructor.newInstance(arguments.toArray());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Lucene's FieldInfo is not supported", e);
    }
  }

  @Override
  public FieldInfos getFieldInfos() {
    return infos;
  }

  @Override
  public FieldsProducer getPostingsReader() {
    return new Postings(in.getPostingsReader());
  }

  @Override
  public @Nullable NormsProducer getNormsReader() {
    NormsProducer norms = in.getNormsReader();
    return norms == null ? null : new Norms(norms);
  }

  @Override
  public @Nullable CacheHelper getCoreCacheHelper() {
    return null;
  }

  @Override
  public @Nullable CacheHelper getReaderCacheHelper() {
    return null;
  }

  private final class Postings extends FieldsProducer {
    // Null for a segment that has no indexed field.
    private final @Nullable FieldsProducer own;

    Postings(@Nullable FieldsProducer own) {
      this.own = own;
    }

    @Override
    public Iterator<String> iterator() {
      Set<String> names = new TreeSet<>(List.of(added.name));
      if (own != null) {
        own.forEach(names::add);
      }
      return names.iterator();
    }

    @Override
    public @Nullable Terms terms(String field) throws IOException {
      return field.equals(added.name) ? terms : own == null ? null : own.terms(field);
    }

    @Override
    public int size() {
      return -1;
    }

    @Override
    public FieldsProducer getMergeInstance() {
      return own == null ? this : new Postings(own.getMergeInstance());
    }

    @Override
    public void checkIntegrity() throws IOException {
      if (own != null) {
        own.checkIntegrity();
      }
    }

    @Override
    public void close() {}
  }

  private final class Norms extends NormsProducer {
    private final NormsProducer own;

    Norms(NormsProducer own) {
      this.own = own;
    }

    @Override
    public NumericDocValues getNorms(FieldInfo field) throws IOException {
      return own.getNorms(field.name.equals(added.name) ? model : field);
    }

    @Override
    public void checkIntegrity() throws IOException {
      own.checkIntegrity();
    }

    @Override
    public void close() {}
  }
}
