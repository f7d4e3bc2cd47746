package io.nearmiss.sidecar.internal.values;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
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
  private static final String NAME_START = "stored(";
  private static final String NAME_END = ")";

  /** The fields that were asked for. */
  private final Set<String> fields;

  private final @Nullable CacheHelper key;
  private final Map<String, ValueTerms> opened = new ConcurrentHashMap<>();

  WholeValuesLeaf(LeafReader in, Set<String> fields, @Nullable CacheHelper key) {
    super(in);
    this.fields = fields;
    this.key = key;
  }

  /** The name under which a field's whole values are shown. */
  public static String nameOf(String field) {
    return NAME_START + field + NAME_END;
  }

  /** The field of a name that {@link #nameOf} gave. Any other name is a field's own. */
  public static String fieldOf(String name) {
    return name.startsWith(NAME_START) && name.endsWith(NAME_END)
        ? name.substring(NAME_START.length(), name.length() - NAME_END.length())
        : name;
  }

  public boolean hasValuesAs(String name) {
    return sourceOf(name) != null;
  }

  /** The field whose values a name has, or null. A name never loses its indexed terms. */
  private @Nullable FieldInfo sourceOf(String name) {
    FieldInfo own = in.getFieldInfos().fieldInfo(name);
    if (own != null) {
      return own.getIndexOptions() == IndexOptions.NONE && fields.contains(name) ? own : null;
    }
    String field = fieldOf(name);
    return fields.contains(field) ? in.getFieldInfos().fieldInfo(field) : null;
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
