package io.nearmiss.cli;

import io.nearmiss.cli.options.CopyOptions;
import io.nearmiss.cli.options.SidecarOptions;
import io.nearmiss.cli.options.SourceOptions;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.sources.Source;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Method;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.closs.gram.BagSection;
import io.nearmiss.closs.match.MatchSection;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.IndexCopy;
import io.nearmiss.sidecar.IndexSummary;
import io.nearmiss.sidecar.Section;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.index.FieldInfos;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Copy an index, and add a D-index to chosen fields.",
      "Everything else is kept, and INDEX is only read."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  nearmiss enrich products enriched --field name --field brand",
      "  nearmiss enrich products enriched --field title --stored-into whole_title"
    })
final class EnrichCommand implements Subcommand {
  private static final Pattern BAGS = Pattern.compile("bags-(\\d{1,9})");

  @Mixin CopyOptions copying = new CopyOptions();

  @Option(
      names = "--field",
      paramLabel = "F",
      description =
          "A field to enrich. May be repeated. Without it, the side-cars that INDEX has are only renewed.")
  List<String> wanted = new ArrayList<>();

  @Option(
      names = "--stored-into",
      paramLabel = "G",
      description = "Index F's whole stored values as the new field G, with a D-index.")
  @Nullable String storedInto;

  @Option(
      names = "--skip-long-values",
      description = "Leave out of G the values that are too long for a term, and count them.")
  boolean skipsLongValues;

  @Option(
      names = "--canonical-into",
      paramLabel = "G",
      description = "Add the new field G, with each term of F in its canonical spelling.")
  @Nullable String canonicalInto;

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description =
          "How canonical spellings are found: guarded, which is the default, closs or gpc.")
  Method method = Method.GUARDED;

  @Mixin SidecarOptions sidecars = new SidecarOptions();

  @Override
  public void run(Shell shell) throws IOException {
    if (wanted.size() > 1 && (storedInto != null || canonicalInto != null)) {
      throw new IllegalArgumentException(
          "--stored-into and --canonical-into take one --field; enrich once for each");
    }
    try (ExistingIndex index = copying.open()) {
      if (wanted.isEmpty()) {
        requireOnlyRenewing(index);
      }
      IndexCopy copy = copying.copyOf(index);
      keepSections(index, copy);
      if (skipsLongValues) {
        copy.skippingLongValues();
      }
      for (String name : wanted) {
        enrich(copy, Source.ofIndex(copying.source, index, name, false, null), shell);
      }
      shell.say(summary(copying.write(copy, index, shell), index));
    } catch (IndexCopy.ValueTooLongException e) {
      throw new IllegalArgumentException(e.getMessage() + " (--skip-long-values)", e);
    }
  }

  private void requireOnlyRenewing(ExistingIndex index) throws IOException {
    boolean adds =
        storedInto != null
            || canonicalInto != null
            || !sidecars.sections().equals(List.of(DIndexSection.FASTEST));
    if (adds || index.describe().fields().stream().allMatch(field -> field.sidecars().isEmpty())) {
      throw new IllegalArgumentException("name the field to enrich with --field F");
    }
  }

  private String summary(IndexCopy.Result result, ExistingIndex index) {
    Set<String> enriched = new LinkedHashSet<>(wanted);
    enriched.retainAll(FieldInfos.getIndexedFields(index.reader()));
    if (storedInto != null) {
      enriched.add(storedInto);
    }
    List<String> added = new ArrayList<>();
    if (wanted.isEmpty()) {
      added.add("its side-cars renewed");
    }
    if (!enriched.isEmpty()) {
      added.add("a D-index on " + String.join(", ", enriched));
    }
    if (canonicalInto != null) {
      added.add("canonical terms in " + canonicalInto);
    }
    long skipped = result.skippedValues();
    return copying.copied(result)
        + ", with "
        + String.join(" and ", added)
        + (skipped > 0 ? "; values left out as too long: " + skipped : "");
  }

  /** A copy keeps a D-index over characters by itself. Other sections have to be asked for. */
  private static void keepSections(ExistingIndex index, IndexCopy copy) throws IOException {
    for (IndexSummary.Field field : index.describe().fields()) {
      for (IndexSummary.Sidecar sidecar : field.sidecars()) {
        Matcher bags = BAGS.matcher(sidecar.section());
        if (bags.matches()) {
          copy.withSection(field.name(), BagSection.of(Integer.parseInt(bags.group(1))));
        } else if (sidecar.section().equals(DIndexSection.WORDS.name())) {
          copy.withSection(field.name(), DIndexSection.WORDS);
        } else if (sidecar.section().equals(MatchSection.INSTANCE.name())) {
          copy.withSection(field.name(), MatchSection.INSTANCE);
        }
      }
    }
  }

  private void enrich(IndexCopy copy, Source source, Shell shell) throws IOException {
    String field = source.field();
    boolean indexed = FieldInfos.getIndexedFields(source.reader()).contains(field);
    if (!indexed && storedInto == null && canonicalInto == null) {
      throw new IllegalArgumentException(
          "field \""
              + field
              + "\" has no indexed terms; index its stored values with --stored-into G");
    }
    for (Section<?> section : sidecars.sections()) {
      if (indexed) {
        copy.withSection(field, section);
      }
      if (storedInto != null) {
        copy.withSection(storedInto, section);
      }
    }
    if (storedInto != null) {
      copy.withStoredValues(field, storedInto);
    }
    if (canonicalInto != null) {
      copy.withCanonicalTerms(field, canonicalInto, clusters(source, shell)::canonical);
    }
  }

  private Clusters clusters(Source source, Shell shell) throws IOException {
    SourceOptions.letCacheUseTheHeap();
    try (ProgressLine progress = shell.progress("Reading terms")) {
      return new Clusterer()
          .withMethod(method)
          .withProgress(progress::update)
          .cluster(Vocabulary.of(source.searcher()))
          .clusters();
    }
  }
}
