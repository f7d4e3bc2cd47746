package io.nearmiss.sidecar;

import java.util.List;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.tests.index.BasePostingsFormatTestCase;
import org.apache.lucene.tests.util.TestUtil;

public class SidecarPostingsFormatTest extends BasePostingsFormatTestCase {
  private final Codec codec =
      TestUtil.alwaysPostingsFormat(
          new SidecarPostingsFormat(
              TestUtil.getDefaultPostingsFormat(), List.of(TermList.SECTION)));

  @Override
  protected Codec getCodec() {
    return codec;
  }
}
