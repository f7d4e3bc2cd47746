package io.nearmiss.cli;

import io.nearmiss.cli.output.Shell;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.util.Version;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The entry point: picks the subcommand, runs it, and turns its outcome into an exit status. */
@Command(
    name = "nearmiss",
    description = "Finds text despite misspellings, in files and in Lucene indexes.",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%n",
    footer = "Run nearmiss COMMAND --help for a command's options.")
public final class Main {
  private static final List<String> SUBCOMMANDS =
      List.of(
          "index", "search", "join", "match", "cluster", "explain", "clean", "enrich", "strip",
          "info");

  private Main() {}

  /** Runs a command line and exits. */
  public static void main(String[] args) {
    // On later JDKs Lucene logs which of their features it uses.
    Logger.getLogger("").setLevel(Level.SEVERE);
    Interruption interruption = Interruption.watch();
    int status;
    try {
      status = run(Shell.ofProcess(), Arguments.decoded(args));
    } finally {
      interruption.finished();
    }
    System.exit(status);
  }

  static int run(Shell shell, String... args) {
    try {
      try {
        dispatch(shell, args);
      } finally {
        shell.out().flush();
      }
      return 0;
    } catch (IOException
        | RuntimeException
        | OutOfMemoryError
        | UnsupportedClassVersionError failure) {
      return Failures.report(failure, shell);
    }
  }

  // Reading a class's annotations is most of picocli's start-up, so only the called one is made.
  private static @Nullable Subcommand subcommand(String name) {
    return switch (name) {
      case "index" -> new IndexCommand();
      case "search" -> new SearchCommand();
      case "join" -> new JoinCommand();
      case "match" -> new MatchCommand();
      case "cluster" -> new ClusterCommand();
      case "explain" -> new ExplainCommand();
      case "clean" -> new CleanCommand();
      case "enrich" -> new EnrichCommand();
      case "strip" -> new StripCommand();
      case "info" -> new InfoCommand();
      default -> null;
    };
  }

  private static void dispatch(Shell shell, String[] args) throws IOException {
    String name = args.length == 0 ? "" : args[0];
    Subcommand subcommand = subcommand(name);
    if (subcommand != null) {
      CommandLine line = commandLine(subcommand).setCommandName("nearmiss " + name);
      if (!answeredForHelp(line, Arrays.copyOfRange(args, 1, args.length), shell)) {
        subcommand.run(shell);
      }
      return;
    }
    if (name.startsWith("-") || name.equals("help")) {
      CommandLine line = commandLine(new Main());
      SUBCOMMANDS.forEach(each -> line.addSubcommand(each, subcommand(each)));
      if (answeredForHelp(line, new String[] {name.equals("help") ? "--help" : name}, shell)) {
        return;
      }
    }
    throw new IllegalArgumentException(
        (name.isEmpty() ? "no command was given" : "there is no command \"" + name + "\"")
            + "; the commands are "
            + String.join(", ", SUBCOMMANDS)
            + " (see nearmiss --help)");
  }

  private static CommandLine commandLine(Object command) {
    CommandLine line = new CommandLine(command);
    line.getCommandSpec()
        .addOption(
            OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build())
        .addOption(
            OptionSpec.builder("--version")
                .versionHelp(true)
                .description("Show the version.")
                .build())
        .usageMessage()
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .longOptionsMaxWidth(28)
        .width(100);
    // A query may start with @, and is no file of arguments.
    return line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }

  /** Parses the arguments, and prints the help or the version if they ask for it. */
  private static boolean answeredForHelp(CommandLine line, String[] args, Shell shell)
      throws IOException {
    ParseResult parsed = line.parseArgs(args);
    if (parsed.isUsageHelpRequested()) {
      shell.out().write(line.getUsageMessage(Ansi.OFF));
    } else if (parsed.isVersionHelpRequested()) {
      String version = Objects.toString(Main.class.getPackage().getImplementationVersion(), "dev");
      shell.out().write("nearmiss " + version + " (Lucene " + Version.LATEST + ")\n");
    }
    return parsed.isUsageHelpRequested() || parsed.isVersionHelpRequested();
  }
}
