package io.nearmiss.closs.server.dsl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.closs.match.MatchSection;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.internal.format.SidecarTerms;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.junit.jupiter.api.Test;

class SidecarSettingTest {
  private static final String DINDEX = DIndexSection.FASTEST.name();
  private static final String MATCH = MatchSection.INSTANCE.name();

  private final Directory directory = new ByteBuffersDirectory();

  private IndexWriter writer(String... entries) throws IOException {
    SidecarSetting setting = new SidecarSetting(List.of(entries));
    return new IndexWriter(
        directory,
        new IndexWriterConfig()
            .setCodec(setting.codec(Codec.getDefault()))
            .setMergePolicy(setting.mergePolicy(new TieredMergePolicy())));
  }

  private Set<String> sectionsAfterMerging(String... entries) throws IOException {
    try (IndexWriter writer = writer(entries)) {
      writer.forceMerge(1);
    }
    try (DirectoryReader reader = DirectoryReader.open(directory)) {
      return SidecarTerms.sectionsOf(reader.leaves().get(0).reader().terms("name")).keySet();
    }
  }

  @Test
  void aForcedMergeRewritesTheOnlySegmentWhenItsSectionsDifferFromTheSetting() throws IOException {
    try (IndexWriter writer = writer()) {
      writer.addDocument(List.of(new StringField("name", "ann", Store.NO)));
    }
    assertEquals(Set.of(DINDEX), sectionsAfterMerging("name"));
    assertEquals(Set.of(DINDEX, MATCH), sectionsAfterMerging("name", "name:match"));
    assertEquals(Set.of(MATCH), sectionsAfterMerging("name:match"));
    String segment = SegmentInfos.readLatestCommit(directory).info(0).info.name;
    assertEquals(Set.of(MATCH), sectionsAfterMerging("name:match", "absent"));
    assertEquals(segment, SegmentInfos.readLatestCommit(directory).info(0).info.name);
    assertEquals(Set.of(), sectionsAfterMerging());
  }
}
