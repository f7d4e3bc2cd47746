package io.nearmiss.sidecar.internal.lucene;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.apache.lucene.codecs.CompoundFormat;
import org.apache.lucene.index.FilterCodecReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentInfo;
import org.apache.lucene.search.ConstantScoreScorer;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.FilterWeight;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.util.Version;
import org.jspecify.annotations.Nullable;

/**
 * What differs between Lucene 9 and 10. In 9 a weight must implement {@code scorer} and a scorer is
 * given its weight; in 10 the method is final and the argument is gone.
 *
 * @lucene.internal
 */
public final class LuceneBridge {
  private static final boolean LUCENE_9 = Version.LATEST.major == 9;
  private static final MethodHandle OF_DOCS = scorerConstructor(DocIdSetIterator.class);
  private static final MethodHandle OF_TWO_PHASES = scorerConstructor(TwoPhaseIterator.class);

  private LuceneBridge() {}

  /** Completes a FilterWeight that overrides {@code scorerSupplier} but not {@code scorer}. */
  public static Weight adapt(FilterWeight weight) {
    return LUCENE_9 ? Weight9.around(weight) : weight;
  }

  /** A scorer that gives every document one score, for a FilterScorer to build on. */
  public static Scorer constantScorer(Weight weight, float score, DocIdSetIterator docs) {
    return construct(OF_DOCS, weight, score, docs);
  }

  /** The same for documents that are confirmed in a second phase. */
  public static Scorer constantScorer(Weight weight, float score, TwoPhaseIterator docs) {
    return construct(OF_TWO_PHASES, weight, score, docs);
  }

  /** The reader that a wrapper wraps, or null for any other. */
  public static @Nullable LeafReader delegateOf(LeafReader reader) {
    return reader instanceof FilterLeafReader filter
        ? filter.getDelegate()
        : reader instanceof FilterCodecReader filter ? filter.getDelegate() : null;
  }

  /** Opens a segment's compound file. Lucene 9 takes an {@code IOContext}, and 10 does not. */
  public static Directory compoundReader(SegmentInfo segment) throws IOException {
    CompoundFormat format = segment.getCodec().compoundFormat();
    if (LUCENE_9) {
      return format.getCompoundReader(segment.dir, segment, IOContext.DEFAULT);
    }
    try {
      return (Directory)
          CompoundFormat.class
              .getMethod("getCompoundReader", Directory.class, SegmentInfo.class)
              .invoke(format, segment.dir, segment);
    } catch (ReflectiveOperationException e) {
      throw new IOException("cannot open the compound file of segment " + segment.name, e);
    }
  }

  private static Scorer construct(
      MethodHandle constructor, Weight weight, float score, Object docs) {
    try {
      return (Scorer) constructor.invoke(weight, score, ScoreMode.COMPLETE, docs);
    } catch (Throwable e) {
      throw new LinkageError("cannot make a scorer on Lucene " + Version.LATEST, e);
    }
  }

  private static MethodHandle scorerConstructor(Class<?> docs) {
    MethodHandles.Lookup lookup = MethodHandles.publicLookup();
    MethodType in10 = MethodType.methodType(void.class, float.class, ScoreMode.class, docs);
    try {
      return LUCENE_9
          ? lookup.findConstructor(
              ConstantScoreScorer.class, in10.insertParameterTypes(0, Weight.class))
          : MethodHandles.dropArguments(
              lookup.findConstructor(ConstantScoreScorer.class, in10), 0, Weight.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("nearmiss does not run on Lucene " + Version.LATEST, e);
    }
  }

  /** Does not load on Lucene 10, so nothing else may name it as a type. */
  private static final class Weight9 extends FilterWeight {
    private Weight9(Weight in) {
      super(in);
    }

    static Weight around(Weight in) {
      return new Weight9(in);
    }

    @Override
    public @Nullable ScorerSupplier scorerSupplier(LeafReaderContext leaf) throws IOException {
      return in.scorerSupplier(leaf);
    }

    @Override
    public @Nullable Scorer scorer(LeafReaderContext leaf) throws IOException {
      ScorerSupplier supplier = scorerSupplier(leaf);
      return supplier == null ? null : supplier.get(Long.MAX_VALUE);
    }
  }
}
