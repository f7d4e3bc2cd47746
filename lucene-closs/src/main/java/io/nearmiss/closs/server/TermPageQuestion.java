package io.nearmiss.closs.server;

import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the next page of all of a field's terms. Each shard gives its share of the page, and
 * then the last term that it gave if it may have more. A sum is whole only as far as every shard
 * has got, so the page ends at the first of those terms.
 */
public final class TermPageQuestion extends ShardQuestion<TermPageQuestion.TermPage> {
  /** The options that it reads. */
  public static final List<String> OPTIONS = List.of("rows", "after");

  private static final int DEFAULT_ROWS = 50_000;

  /**
   * Terms in code point order, each at distance 0. There are at most {@code rows}, or one from each
   * shard if that is more, and fewer if they are long.
   *
   * @param nextAfter the {@code after} of the next page, or null at the end
   */
  public record TermPage(List<Neighbor> terms, @Nullable String nextAfter) {}

  private final RequestOptions options;
  private final int rows;

  /** Reads the number of {@code rows}, and the term {@code after} which they start. */
  public TermPageQuestion(RequestOptions options, RequestCaps caps) {
    super(Topic.PAGE);
    this.options = options;
    rows = caps.count(options, "rows", DEFAULT_ROWS, Cap.TERMS);
  }

  @Override
  void writeTo(ShardMessage.Writer out) {
    options.only(OPTIONS).writeTo(out);
  }

  static TermPageQuestion readFrom(ShardMessage.Reader in, RequestCaps caps) {
    return new TermPageQuestion(RequestOptions.readFrom(in), caps);
  }

  @Override
  void answer(LocalShard shard, int shards, ShardAnswer out) throws IOException {
    String after = options.get("after");
    Share share = new Share(out, Math.max(1, rows / shards), out.mostBytes() / 2 / shards);
    shard.terms().forEachTerm(after == null ? "" : after + '\0', share.mostTerms, share::add);
    out.endList();
    out.writeFlag(share.isFull());
    out.writeString(share.last);
  }

  /** One shard's part of a page. */
  private static final class Share {
    final ShardAnswer out;
    final int mostTerms;
    final long mostBytes;
    int terms;
    String last = "";

    Share(ShardAnswer out, int mostTerms, long mostBytes) {
      this.out = out;
      this.mostTerms = mostTerms;
      this.mostBytes = mostBytes;
    }

    boolean isFull() {
      return terms == mostTerms || (terms > 0 && out.size() >= mostBytes);
    }

    void add(String term, long count) {
      if (!isFull()) {
        out.add(new Neighbor(term, 0, count));
        terms++;
        last = term;
      }
    }
  }

  @Override
  TermPage merged(List<ShardMessage.Reader> answers, RequestBudget budget) {
    Comparator<String> order = Neighbor.CODE_POINT_ORDER;
    List<Neighbor> terms = ShardAnswer.sumNextList(answers, budget);
    List<String> stops = new ArrayList<>();
    for (ShardMessage.Reader in : answers) {
      if (in.readFlag()) {
        stops.add(in.readString());
      }
    }
    Optional<String> end = stops.stream().min(order);
    end.ifPresent(last -> terms.removeIf(term -> order.compare(term.term(), last) > 0));
    terms.sort(Comparator.comparing(Neighbor::term, order));
    return new TermPage(List.copyOf(terms), end.orElse(null));
  }
}
