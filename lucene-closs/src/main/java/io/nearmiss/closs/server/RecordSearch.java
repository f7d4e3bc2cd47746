package io.nearmiss.closs.server;

import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchQuery;
import io.nearmiss.closs.match.MatchSearcher;
import io.nearmiss.closs.match.MatchShard;
import io.nearmiss.closs.match.MatchShards;
import io.nearmiss.closs.match.MatchStatistics;
import io.nearmiss.closs.match.ScoredMatch;
import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/**
 * A search for the names or records that are most like a given one, read from a request's options.
 * It gives what one {@link MatchSearcher} of all shards' documents would, in three round trips.
 */
public final class RecordSearch implements TwoPhaseSearch {
  /** The options that it reads. */
  public static final List<String> OPTIONS =
      List.of("best", "minConfidence", "equal", "equalOrEmpty");

  private static final Pattern SHARE = Pattern.compile("0|1|0?\\.[0-9]{1,9}|1\\.0{1,9}");

  private final List<String> fields;
  private final FieldRoles roles;
  private final List<String> values;
  private final int k;
  private final float minConfidence;

  /**
   * Reads a search, and counts it in the request's budget.
   *
   * @param compared the fields whose values are compared
   * @param valueOf the value to look for in each of {@link #fields}, or null for none
   */
  public RecordSearch(
      List<String> compared,
      Function<String, @Nullable String> valueOf,
      RequestOptions options,
      RequestBudget budget) {
    List<String> equal = options.names("equal");
    List<String> equalOrEmpty = options.names("equalOrEmpty");
    fields = Stream.of(compared, equal, equalOrEmpty).flatMap(List::stream).toList();
    roles = new FieldRoles(compared.size(), equal.size(), equalOrEmpty.size());
    MatchFields checked = roles.of(fields);
    values = fields.stream().map(f -> Objects.requireNonNullElse(valueOf.apply(f), "")).toList();
    budget.addClause(String.join("", values), 1);
    checked.check(values);
    k = budget.caps().count(options, "best", 1, Cap.NEAREST);
    if (k > MatchSearcher.MAX_MATCHES) {
      throw options.wrong("best", MatchSearcher.MAX_MATCHES + " at most");
    }
    String least = Objects.requireNonNullElse(options.get("minConfidence"), "0");
    if (!SHARE.matcher(least).matches()) {
      throw options.wrong("minConfidence", "a number from 0 to 1, such as 0.5");
    }
    minConfidence = Float.parseFloat(least);
  }

  /** The fields that are compared, and then those that must be equal. */
  public List<String> fields() {
    return fields;
  }

  /** The best rows of all shards, each with a value for each of {@link #fields}. */
  public List<ScoredMatch> askOf(Shards shards, RequestBudget budget) throws IOException {
    MatchShards all =
        new MatchShards() {
          @Override
          public MatchStatistics statistics(List<List<String>> rows) throws IOException {
            Optional<MatchStatistics> sum =
                new RowStatisticsQuestion(roles, rows).askOf(shards, budget);
            return sum.isPresent()
                ? sum.get()
                : new MatchShard(new MultiReader(), roles.of(fields)).statistics(rows);
          }

          @Override
          public List<List<String>> candidates(
              List<String> values, int k, MatchStatistics statistics) throws IOException {
            return new CandidateRowsQuestion(roles, values, k, statistics).askOf(shards, budget);
          }

          @Override
          public Deadline deadline() {
            budget.resume();
            return () -> {
              Deadline.INTERRUPTS.check();
              budget.checkTime();
            };
          }
        };
    return MatchShards.best(all, roles.of(fields), values, k).stream()
        .filter(match -> match.confidence() >= minConfidence)
        .toList();
  }

  @Override
  public byte[] identity() {
    ShardMessage.Writer out = new ShardMessage.Writer();
    roles.writeTo(out);
    out.writeStrings(values);
    out.writeInt(k);
    out.writeFloat(minConfidence);
    return out.toBytes();
  }

  @Override
  public byte[] pickWinners(Shards shards, RequestBudget budget) throws IOException {
    ShardMessage.Writer out = new ShardMessage.Writer();
    out.writeList(
        askOf(shards, budget),
        match -> {
          out.writeStrings(match.values());
          out.writeFloat(match.score());
          out.writeFloat(match.confidence());
        });
    return out.toBytes();
  }

  @Override
  public Query queryFor(byte[] winners, List<String> fields) {
    ShardMessage.Reader in = new ShardMessage.Reader(winners);
    return MatchQuery.of(roles.of(fields), in.readList(k, () -> readMatch(in)));
  }

  /** Explanations would be many times as long as the rows, so they do not travel. */
  private static ScoredMatch readMatch(ShardMessage.Reader in) {
    List<String> values = in.readStrings();
    float score = in.readFloat();
    return new ScoredMatch(
        values, score, in.readFloat(), Explanation.match(score, "score over all shards"));
  }
}
