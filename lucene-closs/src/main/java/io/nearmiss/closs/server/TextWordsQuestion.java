package io.nearmiss.closs.server;

import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.text.IndexWords;
import io.nearmiss.dindex.text.TextQuery;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;

/**
 * The first phase of a text query over several shards. Which spellings it matches may depend on the
 * words that the collection has, and on how common they are. So each shard lists its words that
 * bear on the query, and all then search by the sum of those lists.
 */
public final class TextWordsQuestion extends ShardQuestion<IndexWords> implements TwoPhaseSearch {
  /** Makes a server's text queries, and checks their fields as it does for any request. */
  public interface Parser {
    /** The query for a text. */
    Query parse(String text, RequestOptions options) throws IOException;
  }

  private final String text;
  private final RequestOptions options;
  private final Parser parser;

  /**
   * The question for a text query, which is worth asking if it {@link
   * TextQuery#dependsOnOtherDocuments}.
   *
   * @param options all that a shard's parser needs to make the same query
   */
  public TextWordsQuestion(String text, RequestOptions options, Parser parser) {
    super(Topic.TEXT_WORDS);
    this.text = text;
    this.options = options;
    this.parser = parser;
  }

  @Override
  void writeTo(ShardMessage.Writer out) {
    out.writeString(text);
    options.writeTo(out);
  }

  static TextWordsQuestion readFrom(ShardMessage.Reader in, Parser parser) {
    return new TextWordsQuestion(in.readString(), RequestOptions.readFrom(in), parser);
  }

  /** A text may be searched in several fields. */
  @Override
  boolean needsField() {
    return false;
  }

  @Override
  void answer(LocalShard shard, int shards, ShardAnswer out) throws IOException {
    if (parser.parse(text, options) instanceof TextQuery query) {
      IndexSearcher searcher = new IndexSearcher(shard.reader());
      searcher.setTimeout(shard.timeout());
      write(visible(query.wordsIn(searcher), shard), out);
    }
  }

  /** Leaves out the words that only hidden documents have, since any client can ask for these. */
  private static IndexWords visible(IndexWords words, LocalShard shard) throws IOException {
    if (shard.filter() == null) {
      return words;
    }
    Map<String, Map<String, Long>> counts = new HashMap<>();
    for (var field : words.counts().entrySet()) {
      Map<String, Long> kept = new HashMap<>();
      TermSearcher terms = field.getValue().isEmpty() ? null : shard.termsOf(field.getKey());
      for (var word : field.getValue().entrySet()) {
        if (terms != null && terms.count(word.getKey()) > 0) {
          kept.put(word.getKey(), word.getValue());
        }
      }
      counts.put(field.getKey(), kept);
    }
    return new IndexWords(counts, words.docCounts());
  }

  @Override
  IndexWords merged(List<ShardMessage.Reader> answers, RequestBudget budget) {
    IndexWords all = new IndexWords(Map.of(), Map.of());
    for (ShardMessage.Reader in : answers) {
      budget.hold((long) TwoPhaseSearch.HEAP_PER_BYTE * in.length());
      all = all.plus(read(in));
    }
    return all;
  }

  @Override
  public byte[] identity() {
    return toBytes(1);
  }

  @Override
  public byte[] pickWinners(Shards shards, RequestBudget budget) throws IOException {
    ShardMessage.Writer out = new ShardMessage.Writer();
    write(askOf(shards, budget), out);
    return out.toBytes();
  }

  @Override
  public Query queryFor(byte[] winners, List<String> fields) throws IOException {
    Query query = parser.parse(text, options);
    return query instanceof TextQuery own
        ? own.withWords(read(new ShardMessage.Reader(winners)))
        : query;
  }

  private static void write(IndexWords words, ShardMessage.Writer out) {
    out.writeMap(words.counts(), counts -> out.writeMap(counts, out::writeLong));
    out.writeMap(words.docCounts(), out::writeLong);
  }

  private static IndexWords read(ShardMessage.Reader in) {
    return new IndexWords(in.readMap(() -> in.readMap(in::readLong)), in.readMap(in::readLong));
  }
}
