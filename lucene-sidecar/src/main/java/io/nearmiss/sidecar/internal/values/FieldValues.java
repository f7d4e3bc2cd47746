package io.nearmiss.sidecar.internal.values;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.lucene.Utf8;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.index.StoredFieldVisitor;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.util.BytesRef;

/**
 * One pass over a field's whole text values in a segment: what each document stores, or its sorted
 * doc values if it stores nothing. For one thread.
 *
 * @lucene.internal
 */
public final class FieldValues extends StoredFieldVisitor {
  private static final int DOCS_PER_CHECK = 1024;

  private final String field;
  private final SortedSetDocValues sorted;
  private final StoredFields stored;
  private final Deadline deadline;
  private final List<BytesRef> values = new ArrayList<>();
  private boolean sawField;

  public FieldValues(LeafReader reader, FieldInfo info, Deadline deadline) throws IOException {
    this.field = info.name;
    this.deadline = deadline;
    sorted =
        hasSortedValues(info) ? DocValues.getSortedSet(reader, field) : DocValues.emptySortedSet();
    // Lucene does not record which fields are stored, so every document has to be read. The merge
    // instance decompresses each block once, and not once for each of its documents.
    stored =
        reader instanceof CodecReader codec
            ? codec.getFieldsReader().getMergeInstance()
            : reader.storedFields();
  }

  static boolean hasSortedValues(FieldInfo info) {
    return info.getDocValuesType() == DocValuesType.SORTED
        || info.getDocValuesType() == DocValuesType.SORTED_SET;
  }

  /** A document's distinct values, valid until the next call. Documents must come in order. */
  public List<BytesRef> of(int doc) throws IOException {
    if (doc % DOCS_PER_CHECK == 0) {
      deadline.check();
    }
    values.clear();
    stored.document(doc, this);
    if (values.isEmpty() && sorted.advanceExact(doc)) {
      for (int left = sorted.docValueCount(); left > 0; left--) {
        addIfText(BytesRef.deepCopyOf(sorted.lookupOrd(sorted.nextOrd())));
      }
    }
    return values.size() < 2 ? values : List.copyOf(new TreeSet<>(values));
  }

  /** Whether a document read so far stores the field, be it as a number. */
  boolean sawField() {
    return sawField;
  }

  @Override
  public Status needsField(FieldInfo info) {
    boolean wanted = info.name.equals(field);
    sawField |= wanted;
    return wanted ? Status.YES : Status.NO;
  }

  @Override
  public void stringField(FieldInfo info, String value) {
    values.add(new BytesRef(value));
  }

  @Override
  public void binaryField(FieldInfo info, byte[] value) {
    addIfText(new BytesRef(value));
  }

  private void addIfText(BytesRef value) {
    if (Utf8.isValid(value)) {
      values.add(value);
    }
  }
}
