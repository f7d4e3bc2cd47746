package io.nearmiss.cli;

import io.nearmiss.cli.files.FileType;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.ReadOptions;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.files.SeekableInput;
import io.nearmiss.cli.matching.FileSide;
import io.nearmiss.cli.matching.IndexSide;
import io.nearmiss.cli.matching.MatchReport;
import io.nearmiss.cli.matching.MatchSide;
import io.nearmiss.cli.matching.MatchedCopy;
import io.nearmiss.cli.matching.SideColumns;
import io.nearmiss.cli.options.AcceptanceOptions;
import io.nearmiss.cli.options.FirstFileOptions;
import io.nearmiss.cli.options.FormatOption;
import io.nearmiss.cli.options.MatchColumnOptions;
import io.nearmiss.cli.options.SecondFileOptions;
import io.nearmiss.cli.options.SourceOptions;
import io.nearmiss.cli.output.NewFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import io.nearmiss.closs.match.MatchSearcher;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Find the right row of one table for each row of another.",
      "Words may be misspelled, shortened, missing or in another order; case, accents and punctuation do not count. Prints left, right, score and confidence, on one line for each left row. The right cells are empty where no match is accepted."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  nearmiss match orders.csv customers.csv --column name --right-carry id",
      "  nearmiss match leads.xlsx customers.csv --column given --column surname \\",
      "      --equal postcode --right-carry id --output matched.csv"
    })
final class MatchCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "LEFT", description = SourceOptions.DESCRIPTION)
  String leftPath = "";

  @Parameters(index = "1", paramLabel = "RIGHT", description = "The rows to choose from, likewise.")
  String rightPath = "";

  @Mixin MatchColumnOptions columns = new MatchColumnOptions();
  @Mixin AcceptanceOptions acceptance = new AcceptanceOptions();

  @Option(names = "--explain", description = "Add a column that says what became of each word.")
  boolean explain;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Print no table, but copy LEFT to this new file with each row's match added.")
  @Nullable String output;

  @Option(
      names = "--into",
      paramLabel = "NAME",
      description = "What the names of the added columns start with. Default: match.")
  @Nullable String into;

  @Option(
      names = "--stored",
      description = "Use an index's stored values even where its terms are whole values.")
  boolean stored;

  @Mixin FormatOption format = new FormatOption();
  @Mixin FirstFileOptions leftOptions = new FirstFileOptions();
  @Mixin SecondFileOptions.Right rightOptions = new SecondFileOptions.Right();

  @Override
  public void run(Shell shell) throws IOException {
    acceptance.check();
    Input.checkNoPipeIsShared(leftPath, rightPath);
    SourceOptions.letCacheUseTheHeap();
    if (output != null) {
      copyLeft(output, shell);
    } else if (into != null) {
      throw new IllegalArgumentException("--into names the columns that --output adds; give both");
    } else {
      print(shell);
    }
  }

  private void print(Shell shell) throws IOException {
    try (MatchSide left =
            SourceOptions.isIndex(leftPath)
                ? new IndexSide(leftPath, columns.left(leftPath), stored)
                : leftFile(Input.of(leftPath, shell.in()));
        MatchSide right = openRight(shell)) {
      MatchReport report = new MatchReport(left, right, explain, true, acceptance.countedFrom());
      MatchSearcher searcher = searcher(left, right, shell);
      try (ProgressLine progress = shell.progressBesideResults("Matching rows")) {
        report.run(
            acceptance.batch(searcher),
            searcher.fields(),
            format.table(shell, report.columns())::add,
            progress);
      }
      shell.out().flush();
      shell.say(report.summary(acceptance.hidesDoubtful()));
    }
  }

  private void copyLeft(String path, Shell shell) throws IOException {
    if (path.equals(Input.STANDARD_INPUT)
        || SourceOptions.isIndex(leftPath)
        || acceptance.givesSeveral()) {
      throw new IllegalArgumentException(
          "--output copies a left file to a new file, with one match a row; leave it out to print a table");
    }
    if (format.format != Table.Format.TSV) {
      throw new IllegalArgumentException(
          "--output keeps the left file's own format; leave out one of --output and --format");
    }
    ReadOptions toCopy = leftOptions.readOptionsToCopy(path);
    NewFile target = new NewFile(Path.of(path), Path.of(leftPath));
    // The rows are read twice, and a pipe gives them once.
    try (SeekableInput saved = SeekableInput.of(Input.of(leftPath, shell.in()));
        MatchSide left = leftFile(saved.input());
        RowFile rows = open(saved.input(), toCopy, columns.left(leftPath), columns.leftIsShared());
        MatchSide right = openRight(shell)) {
      MatchReport report = new MatchReport(left, right, explain, false, acceptance.countedFrom());
      MatchedCopy copy =
          new MatchedCopy(
              rows, toCopy.header(), report.addedColumns(into == null ? "match" : into));
      MatchSearcher searcher = searcher(left, right, shell);
      try (ProgressLine progress = shell.progress("Matching rows")) {
        report.run(acceptance.batch(searcher), searcher.fields(), copy::add, progress);
        progress.stage("Writing rows");
        copy.write(target, progress);
      }
      shell.say("Wrote " + path + ". " + report.summary(acceptance.hidesDoubtful()));
    }
  }

  private MatchSearcher searcher(MatchSide left, MatchSide right, Shell shell) throws IOException {
    try (ProgressLine progress = shell.progress("Reading rows")) {
      return right.searcher(left.width(), columns::fields, progress);
    }
  }

  private MatchSide leftFile(Input input) throws IOException {
    return fileSide(
        input, leftOptions.readOptions(), columns.left(leftPath), columns.leftIsShared());
  }

  private MatchSide openRight(Shell shell) throws IOException {
    if (SourceOptions.isIndex(rightPath)) {
      return new IndexSide(rightPath, columns.right(rightPath), stored);
    }
    return fileSide(
        Input.of(rightPath, shell.in()),
        rightOptions.readOptions(leftPath, leftOptions),
        columns.right(rightPath),
        columns.rightIsShared());
  }

  private static MatchSide fileSide(
      Input input, ReadOptions options, SideColumns columns, boolean shared) throws IOException {
    RowFile file = open(input, options, columns, shared);
    return new FileSide(file, file.type() == FileType.LINES ? columns.ofList() : columns);
  }

  /** Columns that are named for both sides need not be meant for a side that is a plain list. */
  private static RowFile open(Input input, ReadOptions options, SideColumns columns, boolean shared)
      throws IOException {
    return shared && !options.isTable(input.name())
        ? RowFile.openListOrTable(input, options, columns.first(), null)
        : RowFile.open(input, options, columns.first(), null);
  }
}
