package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One field's words as they were gathered from all shards for a text. Not thread-safe. */
final class GatheredWords implements WordSource {
  private final NavigableMap<String, Long> counts = new TreeMap<>(Neighbor.CODE_POINT_ORDER);
  private final long docCount;
  private final QueryBudget budget;
  private @Nullable String current;

  GatheredWords(Map<String, Long> counts, long docCount, QueryBudget budget) {
    budget.hold((long) Alternative.BYTES * counts.size());
    this.counts.putAll(counts);
    this.docCount = docCount;
    this.budget = budget;
  }

  @Override
  public long docCount() {
    return docCount;
  }

  @Override
  public long count(String word) {
    return counts.getOrDefault(word, 0L);
  }

  @Override
  public List<Neighbor> near(String typed, Tolerance tolerance) {
    List<Neighbor> near = new ArrayList<>();
    forEachNear(
        typed, tolerance, (word, typos) -> near.add(new Neighbor(word, typos, count(word))));
    return near;
  }

  @Override
  public void forEachNear(String typed, Tolerance tolerance, ObjIntConsumer<String> consumer) {
    budget.work(counts.size());
    Predicate<String> isNear = tolerance.matcher(typed);
    for (String word : counts.keySet()) {
      if (isNear.test(word)) {
        consumer.accept(word, distance(typed, word, tolerance.isPrefix()));
      }
    }
  }

  private int distance(String typed, String word, boolean toPrefix) {
    int least = TypoLimits.DISTANCE.between(typed, word);
    for (int end = 0; toPrefix && end < word.length(); end = word.offsetByCodePoints(end, 1)) {
      budget.work(end);
      least = Math.min(least, TypoLimits.DISTANCE.between(typed, word.substring(0, end)));
    }
    return least;
  }

  @Override
  public @Nullable String ceiling(String least) {
    current = counts.ceilingKey(least);
    return current;
  }

  @Override
  public @Nullable String next() {
    current = counts.higherKey(Objects.requireNonNull(current));
    return current;
  }
}
