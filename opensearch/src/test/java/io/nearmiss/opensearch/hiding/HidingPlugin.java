package io.nearmiss.opensearch.hiding;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.lucene.codecs.StoredFieldsReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterDirectoryReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.opensearch.common.lucene.index.SequentialStoredFieldsLeafReader;
import org.opensearch.index.IndexModule;
import org.opensearch.index.query.ParsedQuery;
import org.opensearch.index.shard.SearchOperationListener;
import org.opensearch.plugins.ActionPlugin;
import org.opensearch.plugins.Plugin;
import org.opensearch.rest.RestHeaderDefinition;
import org.opensearch.search.internal.SearchContext;

/**
 * A stand-in for the security plugin, which .ci/plugin installs for SearchServerTest. In indices
 * named {@code guarded*} it hides the field {@code secret}, and the documents whose {@code hidden}
 * is {@code yes}. As in the original, the reader keeps its cache key and its live documents, and
 * documents are hidden by a filter that is added to the query just before it runs.
 */
public final class HidingPlugin extends Plugin implements ActionPlugin {
  private static final String FIELD = "secret";

  @Override
  public void onIndexModule(IndexModule index) {
    if (index.getIndex().getName().startsWith("guarded")) {
      index.setReaderWrapper(service -> HidingReader::new);
      index.addSearchOperationListener(new AddsFilter());
    }
  }

  /** Lets a test send the header by which the original marks a search as filtered already. */
  @Override
  public Collection<RestHeaderDefinition> getRestHeaders() {
    return List.of(new RestHeaderDefinition("_opendistro_security_filter_level_dls_done", false));
  }

  private static final class AddsFilter implements SearchOperationListener {
    @Override
    public void onPreQueryPhase(SearchContext search) {
      // A search for suggestions alone has no query.
      if (search.parsedQuery() == null) {
        return;
      }
      Query filtered =
          new BooleanQuery.Builder()
              .add(search.parsedQuery().query(), BooleanClause.Occur.MUST)
              .add(new TermQuery(new Term("hidden", "yes")), BooleanClause.Occur.MUST_NOT)
              .build();
      search.parsedQuery(new ParsedQuery(filtered));
      search.preProcess(true);
    }
  }

  private static final class HidingReader extends FilterDirectoryReader {
    HidingReader(DirectoryReader in) throws IOException {
      super(
          in,
          new SubReaderWrapper() {
            @Override
            public LeafReader wrap(LeafReader leaf) {
              return new HidingLeaf(leaf);
            }
          });
    }

    @Override
    protected DirectoryReader doWrapDirectoryReader(DirectoryReader in) throws IOException {
      return new HidingReader(in);
    }

    @Override
    public CacheHelper getReaderCacheHelper() {
      return in.getReaderCacheHelper();
    }
  }

  private static final class HidingLeaf extends SequentialStoredFieldsLeafReader {
    HidingLeaf(LeafReader in) {
      super(in);
    }

    @Override
    public Terms terms(String field) throws IOException {
      return field.equals(FIELD) ? null : in.terms(field);
    }

    @Override
    protected StoredFieldsReader doGetSequentialStoredFieldsReader(StoredFieldsReader reader) {
      return reader;
    }

    @Override
    public CacheHelper getCoreCacheHelper() {
      return in.getCoreCacheHelper();
    }

    @Override
    public CacheHelper getReaderCacheHelper() {
      return null;
    }
  }
}
