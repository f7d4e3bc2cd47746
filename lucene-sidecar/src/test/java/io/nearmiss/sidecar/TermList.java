package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.cache.Cached;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;

/** A toy section that lists each term with its count and its only document. */
public record TermList(String name, int version) implements Section<IndexInput> {
  public static final TermList SECTION = new TermList();

  public TermList() {
    this("list", 1);
  }

  @Override
  public void write(TermBlock terms, IndexOutput out, Deadline deadline) throws IOException {
    BytesRef view = new BytesRef();
    for (int i = 0; i < terms.size(); i++) {
      out.writeString(line(terms.term(i, view), terms.docFreq(i), terms.onlyDoc(i)));
    }
  }

  @Override
  public IndexInput open(IndexInput in, int version) {
    return in;
  }

  private static String line(BytesRef term, int docFreq, int onlyDoc) {
    return term.utf8ToString() + " " + docFreq + " " + onlyDoc;
  }

  public static List<IndexInput> blocks(LeafReader reader, String field) throws IOException {
    SegmentTerms terms = SegmentTerms.of(reader, field);
    return blocks(terms, SECTION, terms.deadline());
  }

  /** The blocks without a reference, which is safe unless the cache has a folder. */
  public static List<IndexInput> blocks(
      SegmentTerms terms, Section<IndexInput> section, Deadline deadline) throws IOException {
    Cached<List<IndexInput>> blocks = terms.acquire(section, deadline);
    return blocks == null ? null : blocks.detach();
  }

  /** What the section holds for a segment. */
  public static List<String> read(LeafReader reader, String field) throws IOException {
    return read(blocks(reader, field));
  }

  /** What some blocks hold. */
  public static List<String> read(List<IndexInput> blocks) throws IOException {
    List<String> lines = new ArrayList<>();
    for (IndexInput block : blocks) {
      IndexInput in = block.clone();
      while (in.getFilePointer() < in.length()) {
        lines.add(in.readString());
      }
    }
    return lines;
  }

  /** What it should hold, from the terms dictionary. */
  public static List<String> expected(Terms terms) throws IOException {
    List<String> lines = new ArrayList<>();
    TermsEnum each = terms.iterator();
    for (BytesRef term = each.next(); term != null; term = each.next()) {
      int only = each.docFreq() == 1 ? each.postings(null).nextDoc() : TermBlock.SEVERAL_DOCS;
      lines.add(line(term, each.docFreq(), only));
    }
    return lines;
  }
}
