package io.nearmiss.elasticsearch;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.elasticsearch.action.search.SearchRequest;
import org.elasticsearch.action.search.SearchResponse;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.plugins.Plugin;
import org.elasticsearch.search.SearchHit;
import org.elasticsearch.search.builder.SearchSourceBuilder;
import org.elasticsearch.test.ESSingleNodeTestCase;
import org.elasticsearch.xcontent.NamedXContentRegistry;
import org.elasticsearch.xcontent.XContentParser;
import org.elasticsearch.xcontent.XContentParserConfiguration;
import org.elasticsearch.xcontent.json.JsonXContent;

/**
 * The plugin in the node of Elasticsearch 9's test framework, which takes it from the class path.
 */
public class InProcessNodeTest extends ESSingleNodeTestCase {
  @Override
  protected Collection<Class<? extends Plugin>> getPlugins() {
    return List.of(NearMissPlugin.class);
  }

  private <T> T search(String request, Function<SearchResponse, T> read) throws IOException {
    var parsing =
        XContentParserConfiguration.EMPTY.withRegistry(
            getInstanceFromNode(NamedXContentRegistry.class));
    try (XContentParser json =
        JsonXContent.jsonXContent.createParser(parsing, request.replace('\'', '"'))) {
      SearchSourceBuilder source =
          new SearchSourceBuilder().parseXContent(json, true, feature -> true);
      SearchResponse response =
          client().search(new SearchRequest("people").source(source)).actionGet();
      try {
        assertEquals(0, response.getFailedShards());
        return read.apply(response);
      } finally {
        response.decRef();
      }
    }
  }

  private List<String> hits(String query) throws IOException {
    return search(
        "{'query':" + query + "}",
        response -> Stream.of(response.getHits().getHits()).map(SearchHit::getId).toList());
  }

  public void testEachQueryAndTheSuggesterAnswerOverShardsWithSidecars() throws IOException {
    Settings settings =
        Settings.builder()
            .put("index.number_of_shards", 3)
            .putList("index.nearmiss.sidecars", "name")
            .build();
    indicesAdmin()
        .prepareCreate("people")
        .setSettings(settings)
        .setMapping("name", "type=keyword", "words", "type=text")
        .get();
    for (String name : List.of("jonathan pemberton", "jonathon pemberton", "ingrid halvorsen")) {
      prepareIndex("people").setId(name).setSource("name", name, "words", name).get();
    }
    indicesAdmin().prepareRefresh("people").get();

    assertEquals(
        List.of("jonathan pemberton", "jonathon pemberton"),
        hits("{'nearmiss':{'name':{'value':'jonatan pembertun','radius':3}}}"));
    assertEquals(
        List.of("jonathan pemberton"),
        hits(
            "{'nearmiss':{'name':{'value':'jonatan','nearest':1,'pre_filter':{'match':{'words':'pemberton'}}}}}"));
    assertEquals(List.of("ingrid halvorsen"), hits("{'nearmiss_text':{'query':'halvorson'}}"));
    assertEquals(
        List.of("ingrid halvorsen"),
        hits("{'nearmiss_match':{'values':{'name':'Halvorsen, I.'}}}"));
    assertEquals(
        "pemberton",
        search(
            "{'suggest':{'s':{'text':'pembertun','nearmiss':{'field':'words'}}}}",
            response ->
                response
                    .getSuggest()
                    .getSuggestion("s")
                    .getEntries()
                    .get(0)
                    .getOptions()
                    .get(0)
                    .getText()
                    .string()));
  }
}
