package io.nearmiss.closs.match;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.SidecarPostingsFormat;
import java.io.IOException;
import org.apache.lucene.codecs.FieldsConsumer;
import org.apache.lucene.codecs.FieldsProducer;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.codecs.perfield.PerFieldPostingsFormat;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;

/**
 * A {@link SidecarPostingsFormat} with a D-index and a {@link MatchSection}, for a server that can
 * choose a field's format only by name, as Solr's schema does. Other programs use {@link
 * SidecarCodec}.
 */
public final class MatchPostingsFormat extends PostingsFormat {
  /** The name under which Lucene finds this format. */
  public static final String NAME = SidecarPostingsFormat.NAME + "Match";

  /** The format, which has no settings. */
  public MatchPostingsFormat() {
    super(NAME);
  }

  @Override
  public FieldsConsumer fieldsConsumer(SegmentWriteState state) throws IOException {
    // Lucene's default codec cannot be looked up as early as the constructor runs.
    SidecarCodec codec =
        new SidecarCodec().with("", DIndexSection.FASTEST).with("", MatchSection.INSTANCE);
    return ((PerFieldPostingsFormat) codec.postingsFormat())
        .getPostingsFormatForField("")
        .fieldsConsumer(state);
  }

  @Override
  public FieldsProducer fieldsProducer(SegmentReadState state) throws IOException {
    return new SidecarPostingsFormat().fieldsProducer(state);
  }
}
