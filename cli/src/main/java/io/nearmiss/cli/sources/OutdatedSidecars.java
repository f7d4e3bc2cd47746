package io.nearmiss.cli.sources;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.internal.format.SidecarTerms;
import io.nearmiss.sidecar.internal.format.StoredSection;
import java.io.IOException;
import java.util.Optional;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;

/** Tells of a D-index in a layout that this release does not read, which only slows searches. */
public final class OutdatedSidecars {
  private OutdatedSidecars() {}

  /** A note for the user, if a field of the index at a path has one. */
  public static Optional<String> note(String path, IndexReader reader, String field)
      throws IOException {
    for (LeafReaderContext leaf : reader.leaves()) {
      if (leaf.reader().terms(field) instanceof SidecarTerms terms) {
        StoredSection stored = SidecarTerms.sectionsOf(terms).get(DIndexSection.FASTEST.name());
        if (stored != null && !DIndexSection.FASTEST.reads(stored.version())) {
          return Optional.of(
              "the D-index of %s is from another release and is not used, which slows searches; renew it with nearmiss enrich %s OUT"
                  .formatted(field, path));
        }
      }
    }
    return Optional.empty();
  }
}
