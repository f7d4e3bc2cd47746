package io.nearmiss.benchmarks;

/** The Markdown tables that benchmarks print. */
public final class Table {
  private Table() {}

  /** Prints the head of a table whose first column is text and the others numbers. */
  public static void start(String... columns) {
    System.out.println("\n| " + String.join(" | ", columns) + " |");
    System.out.println("| --- |" + " ---: |".repeat(columns.length - 1));
  }
}
