package io.nearmiss.cli.options;

import io.nearmiss.cli.sources.ValueRules;
import io.nearmiss.dindex.Folding;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a file, and what counts as a value in any column of it. */
public class ValueOptions extends FirstFileOptions {
  @Option(
      names = "--counts",
      paramLabel = "COLUMN",
      description = "The column that says how often each row counts.")
  public @Nullable String counts;

  @Option(names = "--tokens", description = "Split running text into lower-case words.")
  public boolean tokens;

  @Option(names = "--ignore-case", description = "Compare values without their letter case.")
  boolean ignoreCase;

  @Option(names = "--ignore-accents", description = "Compare values without their accents.")
  boolean ignoreAccents;

  @Option(names = "--ignore-punctuation", description = "Compare values without their punctuation.")
  boolean ignorePunctuation;

  public ValueRules rules() {
    return ValueRules.of(tokens, Folding.of(ignoreCase, ignoreAccents, ignorePunctuation));
  }
}
