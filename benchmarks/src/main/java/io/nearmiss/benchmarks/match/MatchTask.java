package io.nearmiss.benchmarks.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.benchmarks.DataSets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Two labelled tables, whose rows are to be matched.
 *
 * @param fitted whether the matcher's rules and numbers were chosen on this task
 */
record MatchTask(
    String name, TaskKind kind, boolean fitted, List<EntityRow> left, List<EntityRow> right) {
  enum TaskKind {
    NAMES,
    TITLES,
    RECORDS
  }

  /** A row, and the thing that it stands for. */
  record EntityRow(String entity, List<String> values) {}

  /** How many matches were right, were claimed, and could have been right. */
  record MatchCounts(int right, int claimed, int possible) {
    double precision() {
      return claimed == 0 ? 1 : (double) right / claimed;
    }

    double recall() {
      return (double) right / possible;
    }

    double f1() {
      return 2.0 * right / (claimed + possible);
    }
  }

  /** The tasks of the folder {@code matching}. Every other one of names and of titles is fitted. */
  static List<MatchTask> all(DataSets data) throws IOException {
    List<MatchTask> tasks = new ArrayList<>();
    Map<TaskKind, Integer> seen = new EnumMap<>(TaskKind.class);
    try (Stream<Path> files = Files.list(data.folder().resolve("matching"))) {
      for (String file : files.map(path -> path.getFileName().toString()).sorted().toList()) {
        List<List<String>> rows = data.rows("matching/" + file);
        TaskKind kind =
            rows.get(0).size() > 3
                ? TaskKind.RECORDS
                : file.startsWith("autofj") ? TaskKind.TITLES : TaskKind.NAMES;
        boolean fitted = kind != TaskKind.RECORDS && seen.merge(kind, 1, Integer::sum) % 2 == 1;
        tasks.add(new MatchTask(file, kind, fitted, side(rows, "query"), side(rows, "reference")));
      }
    }
    return tasks;
  }

  private static List<EntityRow> side(List<List<String>> rows, String side) {
    return rows.stream()
        .filter(row -> row.get(0).equals(side))
        .map(row -> new EntityRow(row.get(1), row.subList(2, row.size())))
        .toList();
  }

  static List<List<String>> values(List<EntityRow> rows) {
    return rows.stream().map(EntityRow::values).toList();
  }

  /** This task without three in ten of the right side's things, so that rows lack a match. */
  MatchTask thinned() {
    return new MatchTask(
        name, kind, fitted, left, right.stream().filter(row -> hash(row) % 10 >= 3).toList());
  }

  private static long hash(EntityRow row) {
    CRC32 hash = new CRC32();
    hash.update(row.entity.getBytes(UTF_8));
    return hash.getValue();
  }

  /**
   * Scores the right row that was picked for each left row, or -1 for none. Equal rows cannot be
   * told apart, so a match with any of them is right.
   */
  MatchCounts score(int[] picked) {
    Set<EntityRow> known = new HashSet<>(right);
    Set<String> entities = new HashSet<>(right.stream().map(EntityRow::entity).toList());
    int correct = 0;
    int claimed = 0;
    int possible = 0;
    for (int i = 0; i < picked.length; i++) {
      String entity = left.get(i).entity;
      possible += entities.contains(entity) ? 1 : 0;
      if (picked[i] >= 0) {
        claimed++;
        correct += known.contains(new EntityRow(entity, right.get(picked[i]).values)) ? 1 : 0;
      }
    }
    return new MatchCounts(correct, claimed, possible);
  }
}
