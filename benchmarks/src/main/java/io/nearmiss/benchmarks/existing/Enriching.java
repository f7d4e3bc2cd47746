package io.nearmiss.benchmarks.existing;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.IndexCopy;
import io.nearmiss.sidecar.NewIndex;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.SidecarWarmer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;

/** Times enriching a million documents beside its two unavoidable parts. */
public final class Enriching {
  private static final int DOCUMENTS = 1_000_000;
  private static final int ROUNDS = 3;

  private interface Job {
    void run(ExistingIndex source, Path target) throws IOException;
  }

  private Enriching() {}

  /** Takes the folder of the data sets. */
  public static void main(String[] args) throws IOException {
    SidecarCache.setBudget(Long.MAX_VALUE / 2);
    Map<String, Job> jobs = new LinkedHashMap<>();
    jobs.put("addIndexes", Enriching::addIndexes);
    jobs.put("side-car alone", (source, target) -> warm(source, "name"));
    jobs.put(
        "enrich",
        (source, target) ->
            IndexCopy.of(source).withSection("name", DIndexSection.FASTEST).writeTo(target));
    jobs.put(
        "enrich from stored values",
        (source, target) ->
            IndexCopy.of(source)
                .withStoredValues("label", "whole")
                .withSection("whole", DIndexSection.FASTEST)
                .writeTo(target));
    Path folder = Files.createTempDirectory("nearmiss-enriching");
    try {
      index(DataSets.fromArguments(args).names(DOCUMENTS, 1), folder.resolve("source"));
      print(jobs, folder);
    } finally {
      IOUtils.rm(folder);
    }
  }

  private static void print(Map<String, Job> jobs, Path folder) throws IOException {
    List<String> names = List.copyOf(jobs.keySet());
    List<Job> work = List.copyOf(jobs.values());
    double[][] seconds = new double[jobs.size()][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int job = 0; job < work.size(); job++) {
        long start = System.nanoTime();
        try (ExistingIndex source = ExistingIndex.open(folder.resolve("source"))) {
          work.get(job).run(source, folder.resolve("target"));
        }
        seconds[job][round] = (System.nanoTime() - start) / 1e9;
        IOUtils.rm(folder.resolve("target"));
      }
    }
    double parts = SideBySide.median(seconds[0]) + SideBySide.median(seconds[1]);
    System.out.println("job\tseconds\tof the first two together");
    for (int job = 0; job < names.size(); job++) {
      double median = SideBySide.median(seconds[job]);
      System.out.printf(Locale.ROOT, "%s\t%.2f\t%.2f%n", names.get(job), median, median / parts);
    }
  }

  private static void index(List<String> names, Path source) throws IOException {
    NewIndex.write(
        source,
        new IndexWriterConfig().setRAMBufferSizeMB(64),
        writer -> {
          for (int i = 0; i < names.size(); i++) {
            writer.addDocument(
                List.of(
                    new StringField("name", names.get(i), Field.Store.NO),
                    new TextField("label", names.get(i), Field.Store.YES),
                    new NumericDocValuesField("rank", i)));
          }
        });
  }

  private static void addIndexes(ExistingIndex source, Path target) throws IOException {
    IndexWriterConfig config = new IndexWriterConfig().setMergePolicy(NoMergePolicy.INSTANCE);
    try (Directory directory = FSDirectory.open(target);
        IndexWriter writer = new IndexWriter(directory, config)) {
      for (LeafReaderContext leaf : source.reader().leaves()) {
        writer.addIndexes((CodecReader) leaf.reader());
      }
    }
  }

  private static void warm(ExistingIndex source, String field) throws IOException {
    SidecarWarmer warmer = new SidecarWarmer().with(field, DIndexSection.FASTEST);
    if (warmer.warmAll(source.reader()).notReady() > 0) {
      throw new IllegalStateException("a side-car was not built");
    }
  }
}
