package io.nearmiss.benchmarks.match;

import io.nearmiss.benchmarks.DataSets;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Distinct values to match against, of any number, and queries for them. */
public enum MadeUpRows {
  /** Two words, of about 14 characters together. */
  NAMES {
    @Override
    public List<String> values(DataSets data, int count) throws IOException {
      return data.names(count, 1);
    }
  },

  /** Twelve English words drawn by Zipf's law, of about 75 characters together. */
  TITLES {
    @Override
    public List<String> values(DataSets data, int count) throws IOException {
      List<String> words = data.values("words/english-frequency.tsv.gz");
      Random random = new Random(1);
      return Stream.generate(
              () ->
                  random
                      .doubles(12)
                      .mapToObj(share -> words.get((int) Math.pow(words.size(), share) - 1))
                      .collect(Collectors.joining(" ")))
          .distinct()
          .limit(count)
          .toList();
    }
  };

  /** So many values. Fewer are the first of more. */
  public abstract List<String> values(DataSets data, int count) throws IOException;

  /** Values after one or two edits, of which seven in ten are among the first {@code rows}. */
  public List<String> queries(DataSets data, int count, int rows) throws IOException {
    return DataSets.misspelled(values(data, rows * 10 / 7), count, 2);
  }
}
