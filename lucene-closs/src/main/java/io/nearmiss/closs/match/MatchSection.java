package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.RowPart;
import io.nearmiss.closs.internal.candidates.RowPartWriter;
import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.TermBlock;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;

/**
 * Stores the bags of folded 3-grams and words by which one field is matched, in a segment's
 * side-car. Without it they are built on the heap when they are first needed.
 *
 * <pre>{@code
 * config.setCodec(new SidecarCodec().with("name", MatchSection.INSTANCE));
 * }</pre>
 */
public final class MatchSection implements Section<List<RowPart>> {
  /** The section, which has no settings. */
  public static final MatchSection INSTANCE = new MatchSection();

  private MatchSection() {}

  @Override
  public String name() {
    return "match";
  }

  @Override
  public int version() {
    return 5;
  }

  @Override
  public void write(TermBlock terms, IndexOutput out, Deadline deadline) throws IOException {
    RowPartWriter.SortedRows rows =
        new RowPartWriter.SortedRows() {
          @Override
          public int size() {
            return terms.size();
          }

          @Override
          public BytesRef row(int index) {
            return terms.term(index, new BytesRef());
          }

          @Override
          public int documents(int index) {
            int only = terms.onlyDoc(index);
            return only == TermBlock.SEVERAL_DOCS ? terms.docFreq(index) : ~only;
          }
        };
    RowPartWriter.write(rows, RowShape.VALUE, out, deadline);
  }

  @Override
  public List<RowPart> open(IndexInput in, int version) throws IOException {
    return RowPart.openAll(in);
  }
}
