package io.nearmiss.cli;

import io.nearmiss.cli.files.FileType;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.options.SourceOptions;
import io.nearmiss.cli.solr.SolrCollection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The command that applies a review page's decisions, for a POSIX shell. It repeats the options
 * that the page was made with, since other options would propose other clusters.
 */
final class NextCommand {
  /** These change no cluster, or concern the decisions that its download replaces. */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "--format",
          "--output",
          "--suggestions",
          "--kinds",
          "--threads",
          "--decisions",
          "--decisions-encoding");

  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:,+-][\\w./:,+=@-]*");
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private NextCommand() {}

  /** {@code clean} for a file. An index or a collection cannot be cleaned, so {@code cluster}. */
  static String after(CommandSpec cluster, String source) {
    boolean cleans = !SolrCollection.isUrl(source) && !SourceOptions.isIndex(source);
    List<String> words = new ArrayList<>(List.of("nearmiss", cleans ? "clean" : "cluster"));
    words.add(source.matches("(?s)-.+") ? "./" + source : source);
    if (cleans) {
      words.add(copyOf(source));
    }
    Set<OptionSpec> given =
        new LinkedHashSet<>(cluster.commandLine().getParseResult().matchedOptions());
    // To cluster, --field is another name for a file's --column, and --stored means nothing.
    boolean hasColumn = given.contains(cluster.findOption("--column"));
    for (OptionSpec option : given) {
      String name = option.longestName();
      boolean unknownToClean = name.equals("--stored") || (name.equals("--field") && hasColumn);
      if (!LEFT_OUT.contains(name) && !(cleans && unknownToClean)) {
        add(cleans && name.equals("--field") ? "--column" : name, option, words);
      }
    }
    words.addAll(List.of("--decisions", "decisions.txt"));
    return String.join(" ", words.stream().map(NextCommand::quoted).toList());
  }

  private static void add(String name, OptionSpec option, List<String> words) {
    if (option.arity().max() == 0) {
      if (Boolean.TRUE.equals(option.getValue())) {
        words.add(name);
      }
      return;
    }
    for (String value : option.originalStringValues()) {
      words.addAll(value.matches("(?s)-.+") ? List.of(name + "=" + value) : List.of(name, value));
    }
  }

  private static String copyOf(String source) {
    if (source.equals(Input.STANDARD_INPUT)) {
      return "clean.txt";
    }
    String name = "clean-" + Path.of(source).getFileName();
    return FileType.isWorkbook(name) ? name.substring(0, name.lastIndexOf('.')) + ".csv" : name;
  }

  /** One word to a shell, whatever it holds. What could not be seen or copied is spelt in octal. */
  private static String quoted(String word) {
    if (PLAIN_WORD.matcher(word).matches()) {
      return word;
    }
    String quoted = "'" + word.replace("'", "'\\''") + "'";
    return UNSEEN.matcher(quoted).replaceAll(unseen -> "'\\$'" + octal(unseen.group()) + "''");
  }

  /** With each backslash doubled, as a replacement needs it. */
  private static String octal(String character) {
    StringBuilder escapes = new StringBuilder();
    for (byte next : character.getBytes(StandardCharsets.UTF_8)) {
      escapes.append("\\\\").append(Integer.toOctalString(next & 0xFF));
    }
    return escapes.toString();
  }
}
