package io.nearmiss.dindex;

import io.nearmiss.sidecar.SidecarPostingsFormat;
import java.util.List;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.tests.index.BasePostingsFormatTestCase;
import org.apache.lucene.tests.util.TestUtil;

/** Lucene's contract for postings formats, with a D-index on every field. */
public class DIndexPostingsFormatTest extends BasePostingsFormatTestCase {
  private final Codec codec =
      TestUtil.alwaysPostingsFormat(
          new SidecarPostingsFormat(
              TestUtil.getDefaultPostingsFormat(), List.of(DIndexSection.FASTEST)));

  @Override
  protected Codec getCodec() {
    return codec;
  }
}
