package io.nearmiss.closs.server;

import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;

/**
 * A range or nearest search, read from a request's options and checked against the caps. As a
 * question to shards it gives exactly the terms that one index would, in {@link Neighbor}'s order.
 *
 * <p>Each shard's k nearest terms would not be enough, because ties go to the term with the larger
 * count over all shards. So each shard gives every term that is as near as its own k-th. No shard's
 * k-th is nearer than the collection's, so every term that can win arrives with all of its counts.
 */
public final class NeighborSearch extends ShardQuestion<List<Neighbor>> implements TwoPhaseSearch {
  /** The options that it reads. */
  public static final List<String> OPTIONS =
      Stream.concat(Stream.of("nearest"), ToleranceOptions.NAMES.stream()).toList();

  private static final int DEFAULT_RADIUS = 2;

  private final String text;
  private final RequestOptions options;
  private final Tolerance tolerance;

  /** How many of the nearest terms are wanted, or 0 for all within the tolerance. */
  private final int k;

  /**
   * Reads a search.
   *
   * @param text the user's text, normalised as the field's terms are
   */
  public NeighborSearch(String text, RequestOptions options, RequestCaps caps) throws IOException {
    super(Topic.NEIGHBORS);
    this.text = caps.checkLength(text);
    this.options = options;
    k = options.has("nearest") ? caps.count(options, "nearest", 1, Cap.NEAREST) : 0;
    int widest = caps.most(Cap.RADIUS);
    Tolerance byDefault = Tolerance.radius(isNearest() ? widest : Math.min(DEFAULT_RADIUS, widest));
    Tolerance bound = ToleranceOptions.bound(options, byDefault);
    checkCaps(caps);
    tolerance = ToleranceOptions.complete(bound, options);
  }

  private void checkCaps(RequestCaps caps) {
    caps.check(Cap.RADIUS, options.spell("radius"), options.number("radius", 0, 0));
    if (options.has("similarity")) {
      double share = options.percentage("similarity").doubleValue() / 100;
      double widestRadius = text.codePointCount(0, text.length()) * (1 - share) / share;
      caps.check(Cap.RADIUS, "the radius that this similarity allows", (int) widestRadius);
    }
    for (String costs : options.all("costs")) {
      caps.check(Cap.QUERY_LENGTH, "the length of " + options.spell("costs"), costs.length());
    }
  }

  /** The text to look for. */
  public String text() {
    return text;
  }

  /** How near a term must be. */
  public Tolerance tolerance() {
    return tolerance;
  }

  /** Whether only the nearest terms are wanted, which no shard can choose by itself. */
  public boolean isNearest() {
    return k > 0;
  }

  /** The documents of a range search, which each shard finds by itself. */
  public Query rangeQuery(String field) {
    return text.isEmpty()
        ? new MatchNoDocsQuery("there is no text")
        : DIndexQuery.within(field, text, tolerance);
  }

  @Override
  public byte[] identity() {
    return toBytes(1);
  }

  @Override
  public byte[] pickWinners(Shards shards, RequestBudget budget) throws IOException {
    ShardMessage.Writer out = new ShardMessage.Writer();
    out.writeList(
        askOf(shards, budget),
        winner -> {
          out.writeString(winner.term());
          out.writeInt(winner.distance());
        });
    return out.toBytes();
  }

  @Override
  public Query queryFor(byte[] winners, List<String> fields) {
    ShardMessage.Reader in = new ShardMessage.Reader(winners);
    return DIndexQuery.of(
        fields.get(0), in.readList(k, () -> new Neighbor(in.readString(), in.readInt(), 0)));
  }

  @Override
  void writeTo(ShardMessage.Writer out) {
    out.writeString(text);
    options.only(OPTIONS).writeTo(out);
  }

  static NeighborSearch readFrom(ShardMessage.Reader in, RequestCaps caps) throws IOException {
    return new NeighborSearch(in.readString(), RequestOptions.readFrom(in), caps);
  }

  @Override
  void answer(LocalShard shard, int shards, ShardAnswer out) throws IOException {
    TermSearcher terms = shard.terms();
    if (!isNearest()) {
      terms.forEachWithin(text, tolerance, out::add);
    } else {
      List<Neighbor> nearest = terms.nearest(text, k, tolerance);
      if (shards == 1 || nearest.size() < k) {
        nearest.forEach(out::add);
      } else {
        addAllAsNearAs(nearest.get(k - 1), terms, out);
      }
    }
    out.endList();
  }

  private void addAllAsNearAs(Neighbor last, TermSearcher terms, ShardAnswer out)
      throws IOException {
    // A similarity may exclude short terms at a distance that it allows to long ones.
    Predicate<String> isWithinTolerance = tolerance.matcher(text);
    terms.forEachWithin(
        text,
        ToleranceOptions.complete(Tolerance.radius(last.distance()), options),
        neighbor -> {
          if (isWithinTolerance.test(neighbor.term())) {
            out.add(neighbor);
          }
        });
  }

  @Override
  List<Neighbor> merged(List<ShardMessage.Reader> answers, RequestBudget budget) {
    List<Neighbor> all = ShardAnswer.sumNextList(answers, budget);
    Collections.sort(all);
    List<Neighbor> wanted = isNearest() ? all.subList(0, Math.min(k, all.size())) : all;
    ShardAnswer.checkTerms(wanted.size(), budget.caps());
    return List.copyOf(wanted);
  }
}
