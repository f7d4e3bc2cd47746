package io.nearmiss.sidecar.internal.values;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Terms;
import org.jspecify.annotations.Nullable;

/**
 * A leaf in which some names have a field's whole values for terms.
 *
 * @lucene.internal
 */
public final class WholeValuesLeaf extends FilterLeafReader {
  private final Map<String, String> sources;
  private final @Nullable CacheHelper key;
  private final Map<String, ValueTerms> opened = new ConcurrentHashMap<>();

  WholeValuesLeaf(LeafReader in, Map<String, String> sources, @Nullable CacheHelper key) {
    super(in);
    this.sources = sources;
    this.key = key;
  }

  public boolean hasValuesAs(String name) {
    return sources.containsKey(name);
  }

  @Override
  public @Nullable Terms terms(String name) throws IOException {
    String source = sources.get(name);
    if (source == null) {
      return in.terms(name);
    }
    FieldInfo info = in.getFieldInfos().fieldInfo(source);
    if (info == null) {
      return null;
    }
    ValueTerms values =
        opened.computeIfAbsent(
            name, absent -> new ValueTerms(in, info, key, ReaderDeadline.of(in)));
    return values.content() == FieldContent.NOT_TEXT ? null : values;
  }

  /** A field's norms count its tokens, which whole values do not have. */
  @Override
  public @Nullable NumericDocValues getNormValues(String name) throws IOException {
    return hasValuesAs(name) ? null : in.getNormValues(name);
  }

  @Override
  public @Nullable CacheHelper getCoreCacheHelper() {
    return key;
  }

  @Override
  public @Nullable CacheHelper getReaderCacheHelper() {
    return null;
  }
}
