package io.nearmiss.solr;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.SidecarWarmer;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.solr.core.AbstractSolrEventListener;
import org.apache.solr.core.SolrCore;
import org.apache.solr.schema.SchemaField;
import org.apache.solr.search.SolrIndexSearcher;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds what a new searcher's segments lack, so that no query has to. */
final class Warmer extends AbstractSolrEventListener {
  private static final Logger LOG = LoggerFactory.getLogger(Warmer.class);

  private final List<String> fields;

  Warmer(SolrCore core, List<String> fields) {
    super(core);
    this.fields = fields;
  }

  @Override
  public void newSearcher(SolrIndexSearcher searcher, @Nullable SolrIndexSearcher previous) {
    for (String field : fields) {
      try {
        SchemaField known = searcher.getSchema().getFieldOrNull(field);
        DirectoryReader reader =
            known == null
                ? searcher.getRawReader()
                : new SearchedFields(List.of(new TermField(known, false)), null).readerOf(searcher);
        SidecarWarmer.Report report =
            new SidecarWarmer().with(field, DIndexSection.FASTEST).warmAll(reader);
        if (report.notReady() > 0) {
          LOG.warn(
              "{} segments of field {} did not fit the cache and may be searched slowly;"
                  + " raise nearmiss.cacheFolderBytes, or give the field postingsFormat=\"NearMiss\"",
              report.notReady(),
              field);
        }
      } catch (IOException | IllegalArgumentException e) {
        // Throwing would keep Solr's other listeners from running.
        LOG.warn("cannot warm field {}", field, e);
      }
    }
  }

  @Override
  public String toString() {
    return "nearmiss warming of " + fields;
  }
}
