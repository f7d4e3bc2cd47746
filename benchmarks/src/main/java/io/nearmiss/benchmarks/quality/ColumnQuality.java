package io.nearmiss.benchmarks.quality;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clustering;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Prints how well labelled columns are cleaned, beside OpenRefine's fingerprint: the cells that are
 * repaired and damaged, and the pairs of values that name one entity.
 *
 * <p>Argument: the data folder.
 */
public final class ColumnQuality {
  private static final List<String> CELLS =
      List.of(
          "beers-city",
          "febrl-street",
          "febrl-surname",
          "hospital-address",
          "hospital-name",
          "surnames-clean");
  private static final List<String> ENTITIES =
      List.of("abt-buy", "companies", "historical-persons", "va-universities");

  /** The lists of a matching task make one column. No setting was chosen by these. */
  private static final List<String> HELD_OUT_ENTITIES =
      List.of("census", "febrl-names", "autofj-Museum");

  private record Cell(String value, String label) {}

  private ColumnQuality() {}

  /** Runs the benchmark. */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    Map<String, List<Cell>> cells = new LinkedHashMap<>();
    for (String name : CELLS) {
      cells.put(name, column(data, "cells/" + name, 0, 1));
    }
    cells.put("febrl-given-name, held out", ofRecords(data, 2));
    cells.put("febrl-suburb, held out", ofRecords(data, 5));
    Table.start(
        "Repaired / damaged cells",
        "Dirty",
        "Default",
        "Error rate 0.02",
        "Threshold 14",
        "Fingerprint");
    for (Map.Entry<String, List<Cell>> column : cells.entrySet()) {
      printCells(column.getKey(), column.getValue());
    }
    Table.start(
        "Pairs: P / R / F1", "Default", "All suggestions", "From confidence 0.7", "Fingerprint");
    for (String name : ENTITIES) {
      printEntities(name, column(data, "entities/" + name, 0, 1));
    }
    for (String name : HELD_OUT_ENTITIES) {
      printEntities(name + ", held out", column(data, "matching/" + name, 2, 1));
    }
  }

  private static List<Cell> column(DataSets data, String name, int value, int label)
      throws IOException {
    return data.rows(name + ".tsv.gz").stream()
        .skip(1)
        .map(row -> new Cell(row.get(value), row.get(label)))
        .filter(cell -> !cell.value.isEmpty())
        .toList();
  }

  /** One field of FEBRL's corrupted records, labelled with that of their originals. */
  private static List<Cell> ofRecords(DataSets data, int field) throws IOException {
    Map<String, String> originals = new HashMap<>();
    List<List<String>> copies = new ArrayList<>();
    for (List<String> row : data.rows("matching/febrl-records.tsv.gz")) {
      if (row.get(0).equals("reference")) {
        originals.put(row.get(1), row.get(field));
      } else {
        copies.add(row);
      }
    }
    return copies.stream()
        .map(row -> new Cell(row.get(field), originals.getOrDefault(row.get(1), "")))
        .filter(cell -> !cell.value.isEmpty() && !cell.label.isEmpty())
        .toList();
  }

  private static Vocabulary counted(List<Cell> column) {
    Vocabulary.Builder values = Vocabulary.builder();
    column.forEach(cell -> values.add(cell.value, 1));
    return values.build();
  }

  private static void printCells(String name, List<Cell> column) throws IOException {
    Vocabulary values = counted(column);
    Clusterer usual = new Clusterer();
    System.out.printf(
        Locale.ROOT,
        "| %s | %,d |",
        name,
        column.stream().filter(cell -> !cell.value.equals(cell.label)).count());
    for (Clusterer clusterer :
        List.of(
            usual, usual.withErrorRate(0.02), usual.withThreshold(Clusterer.DEFAULT_THRESHOLD))) {
      System.out.print(repairs(column, clusterer.cluster(values).clusters()::canonical));
    }
    System.out.println(repairs(column, Fingerprints.cleaner(values)));
  }

  private static String repairs(List<Cell> column, UnaryOperator<String> cleaner) {
    int repaired = 0;
    int damaged = 0;
    for (Cell cell : column) {
      boolean wasRight = cell.value.equals(cell.label);
      boolean isRight = cleaner.apply(cell.value).equals(cell.label);
      repaired += isRight && !wasRight ? 1 : 0;
      damaged += wasRight && !isRight ? 1 : 0;
    }
    return " " + repaired + " / " + damaged + " |";
  }

  private static void printEntities(String name, List<Cell> column) throws IOException {
    Vocabulary values = counted(column);
    Clustering usual = new Clusterer().cluster(values);
    Clustering careful = new Clusterer().withMinConfidence(0.7).cluster(values);
    System.out.print("| " + name + " |");
    for (Clustering found :
        List.of(usual, usual.accepting(Kind.SUGGESTED), careful.accepting(Kind.SUGGESTED))) {
      System.out.print(" " + score(column, found.clusters()::canonical) + " |");
    }
    System.out.println(" " + score(column, Fingerprints.cleaner(values)) + " |");
  }

  private static Labelled.Score score(List<Cell> column, UnaryOperator<String> cleaner) {
    Set<List<String>> wanted = pairs(column, Cell::label);
    Set<List<String>> found = pairs(column, cell -> cleaner.apply(cell.value));
    double right = (double) found.stream().filter(wanted::contains).count();
    return new Labelled.Score(found.isEmpty() ? 1 : right / found.size(), right / wanted.size());
  }

  /** The pairs of different values that share a group. A value may be in several. */
  private static Set<List<String>> pairs(List<Cell> column, Function<Cell, String> groupOf) {
    Map<String, Set<String>> groups = new HashMap<>();
    Set<List<String>> pairs = new HashSet<>();
    for (Cell cell : column) {
      Set<String> group = groups.computeIfAbsent(groupOf.apply(cell), absent -> new HashSet<>());
      if (!group.contains(cell.value)) {
        group.forEach(other -> pairs.add(Stream.of(other, cell.value).sorted().toList()));
        group.add(cell.value);
      }
    }
    return pairs;
  }
}
