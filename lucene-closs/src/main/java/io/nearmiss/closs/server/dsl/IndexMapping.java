package io.nearmiss.closs.server.dsl;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The fields of one index, as the server describes them. */
public interface IndexMapping {
  /** A field, or null if it is not mapped. */
  @Nullable MappedField field(String name);

  /** The names that fit a pattern with wildcards. */
  Collection<String> namesLike(String pattern);
}
