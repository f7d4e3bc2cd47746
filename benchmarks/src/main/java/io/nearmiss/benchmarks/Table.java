package io.nearmiss.benchmarks;

import java.util.Locale;

/** The Markdown tables that benchmarks print. */
public final class Table {
  private Table() {}

  /** Prints the head of a table whose first column is text and the others numbers. */
  public static void start(String... columns) {
    System.out.println("\n| " + String.join(" | ", columns) + " |");
    System.out.println("| --- |" + " ---: |".repeat(columns.length - 1));
  }

  /** Prints a row whose numbers have so many decimals. */
  public static void row(int decimals, String name, double... numbers) {
    StringBuilder row = new StringBuilder("| " + name + " |");
    for (double number : numbers) {
      row.append(String.format(Locale.ROOT, " %." + decimals + "f |", number));
    }
    System.out.println(row);
  }
}
