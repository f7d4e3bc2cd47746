package io.nearmiss.closs;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.Checkpoint;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;

/**
 * A D-index, on the heap, of the words in a range of lengths. Bands are built side by side, and a
 * search reads only those within its reach.
 */
final class LengthBand {
  private static final String FIELD = "word";

  private final int shortest;
  private final int longest;
  private final int[] places;
  private final BytesRefHash numbers = new BytesRefHash();
  private final TermSearcher searcher;

  /** Indexes the words at some places, which are ordered by length. */
  LengthBand(Vocabulary words, int[] byLength) throws IOException {
    shortest = Spelling.length(words.term(byLength[0]));
    longest = Spelling.length(words.term(byLength[byLength.length - 1]));
    places = byLength;
    for (int place : places) {
      numbers.add(new BytesRef(words.term(place)));
    }
    Directory heap = index(Arrays.stream(byLength).mapToObj(words::term).iterator());
    // Nothing but memory is held, so there is nothing to close.
    searcher = new TermSearcher(DirectoryReader.open(heap), FIELD);
  }

  /** Shows the words within so many edits of a text, each with its place. */
  void search(String text, int edits, ObjIntConsumer<Neighbor> action) throws IOException {
    int length = Spelling.length(text);
    if (length + edits >= shortest && length - edits <= longest) {
      searcher.forEachWithin(
          text,
          WordPairs.within(edits),
          hit -> action.accept(hit, places[numbers.find(new BytesRef(hit.term()))]));
    }
  }

  /** One document that holds all the words, since only their dictionary is wanted. */
  private static Directory index(Iterator<String> words) throws IOException {
    FieldType type = new FieldType(StringField.TYPE_NOT_STORED);
    type.setTokenized(true);
    Directory directory = new ByteBuffersDirectory();
    IndexWriterConfig config =
        new IndexWriterConfig(null)
            .setCodec(new SidecarCodec().with(FIELD, DIndexSection.FASTEST))
            .setUseCompoundFile(false);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      writer.addDocument(List.of(new Field(FIELD, new Words(words), type)));
    }
    return directory;
  }

  private static final class Words extends TokenStream {
    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final Iterator<String> words;

    Words(Iterator<String> words) {
      this.words = words;
    }

    @Override
    public boolean incrementToken() throws IOException {
      Checkpoint.INTERRUPTS.check();
      clearAttributes();
      boolean more = words.hasNext();
      if (more) {
        term.append(words.next());
      }
      return more;
    }
  }
}
