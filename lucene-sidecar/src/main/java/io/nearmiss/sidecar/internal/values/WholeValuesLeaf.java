package io.nearmiss.sidecar.internal.values;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Terms;
import org.jspecify.annotations.Nullable;

/**
 * A leaf in which some names have a field's whole values for terms.
 *
 * @lucene.internal
 */
public final class WholeValuesLeaf extends FilterLeafReader {
  /** The fields that were asked for, by the names of their values. */
  private final Map<String, String> sources;

  private final @Nullable CacheHelper key;
  private final Map<String, ValueTerms> opened = new ConcurrentHashMap<>();

  WholeValuesLeaf(LeafReader in, Map<String, String> sources, @Nullable CacheHelper key) {
    super(in);
    this.sources = sources;
    this.key = key;
  }

  public boolean hasValuesAs(String name) {
    return sourceOf(name) != null;
  }

  /** The field whose values a name has, or null. A name never loses its indexed terms. */
  private @Nullable FieldInfo sourceOf(String name) {
    FieldInfo own = in.getFieldInfos().fieldInfo(name);
    if (own != null) {
      return own.getIndexOptions() == IndexOptions.NONE && sources.containsValue(name) ? own : null;
    }
    String field = sources.get(name);
    return field == null ? null : in.getFieldInfos().fieldInfo(field);
  }

  @Override
  public @Nullable Terms terms(String name) throws IOException {
    FieldInfo info = sourceOf(name);
    if (info == null) {
      return in.terms(name);
    }
    ValueTerms values =
        opened.computeIfAbsent(
            info.name, absent -> new ValueTerms(in, info, key, ReaderDeadline.of(in)));
    return values.content() == FieldContent.NOT_TEXT ? null : values;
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
