package io.nearmiss.sidecar.internal.lucene;

import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import org.apache.lucene.codecs.FieldsProducer;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.SegmentInfo;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.Terms;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A segment's postings, opened a second time for work that outlasts a search.
 *
 * <p>Such work cannot borrow the application's reader. Without a reference to it, its files could
 * be unmapped in the middle of a read. With one, they would stay open after the application has
 * closed the reader, and nothing would say that it had.
 *
 * @lucene.internal
 */
public final class ReopenedTerms implements Closeable {
  private final @Nullable Directory compound;
  private final FieldsProducer postings;

  /** Opens the files, which fails if a writer has deleted them since. */
  public ReopenedTerms(SegmentInfo segment, FieldInfos fields) throws IOException {
    compound = segment.getUseCompoundFile() ? LuceneBridge.compoundReader(segment) : null;
    Directory files = compound != null ? compound : segment.dir;
    try {
      postings =
          segment
              .getCodec()
              .postingsFormat()
              .fieldsProducer(new SegmentReadState(files, segment, fields, IOContext.DEFAULT));
    } catch (Throwable failure) {
      IOUtils.closeWhileHandlingException(compound);
      throw failure;
    }
  }

  /** The terms of a field that has some. */
  public Terms of(String field) throws IOException {
    return Objects.requireNonNull(postings.terms(field));
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(postings, compound);
  }
}
