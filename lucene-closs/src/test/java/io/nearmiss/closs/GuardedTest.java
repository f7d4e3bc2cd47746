package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardedTest {
  private static Clustering cluster(String entries) throws IOException {
    return new Clusterer().cluster(Vocabularies.of(entries.split("\\|", -1)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lemon=500|lmeon",
        "lemon=500|lemmon=0|lmeon",
        "address=12234|adress=4|addresss",
        "necessary=900|neccesary=2",
        "молоко=800|молкоо",
        "𐐨𐐩𐐪𐐫𐐬𐐭=800|𐐨𐐩𐐫𐐪𐐬𐐭",
        "separate=9223372036854775807|seprate=5000",
        "New York|new york|NEW YORK| New  York |New\u00A0York|NewYork",
        "New York=40|newyork",
        "St. Louis=2|St.Louis",
        "St. Louis=30|St Louis=12|st louis,",
        "Zoom Telephonics, Inc.|ZOOM TELEPHONICS INC",
        "Winston-Salem=2|Winston Salem",
        "Philips N.V.=2|Philips NV",
        "O'Neil & Sons=2|ONeil Sons",
        "Boston=2|Boston.",
        "Οδος|ΟΔΟΣ",
        "Harbour Books|Harbour\u200B Books|\uFEFFHarbour Books|Har\u00ADbour Books|Harbour Books\u200E",
        "Harbour Books|Harbour Books\u200B=900|Harbour\u200BBooks",
        "می\u200Cخواهم=2|میخواهم",
        "Kırıkkale|KIRIKKALE",
        "İzmir=2|İZMİR|izmir|IZMIR",
        "Straße|STRAẞE|STRASSE",
        "Große Straße 5|GROSSE STRASSE 5",
        "Zu\u0308rich Nord=2|Zürich Nord",
        "Hauptstraße=900|HAUTPSTRASSE",
        "Massachusetts Institute of Technology=60|massachusetts institue of  tehcnology",
        "Boston=300|Bsoton|bsoton |BOSTON=9",
        "Super Bowl XXXVIII=2000|Super Bwol XXXVIII",
        "thirteen=2000|thriteen",
        "civil=9000|civl",
        "Dallas/Arlington=900|Dallas/Arlignton"
      })
  void sureVariantsJoinTheFirstValue(String entries) throws IOException {
    List<Cluster> clusters = cluster(entries).clusters().list();
    assertEquals(1, clusters.size(), clusters.toString());
    assertEquals(entries.split("[=|]", -1)[0], clusters.get(0).canonical());
    assertEquals(entries.split("\\|", -1).length, clusters.get(0).terms().size());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cold=900|cord=400|card=700|ward=100",
        "desert=500|dessert=300",
        "dessert=2000|desert=100",
        "complement=400|compliment=40",
        "C=9000|C#|C++",
        "well=9000|we'll",
        "net=9000|.net",
        "resign=9|re-sign",
        "Grade A=9|Grade A-|Grade A+",
        "1.5 mg=9|15 mg|1 5 mg",
        "see a.example/b/c=9|see a example b c",
        "(5)|5",
        "15=9000|1.5|1 5|-15",
        "KT-4410=90000|KT-4416|KT-4401",
        "invoice2019=90000|invoice2091|invocie2019",
        "Super Bowl XXXVIII=2000|Super Bowl XXXVII=2",
        "MCMLXXXIV=90000|MCMLXXXVI|MCMLXXIV|MMCLXXXIV",
        "HenryVIII=90000|HenryVII",
        "Shirt XXXXL=900000|Shirt XXXL|Shirt XXXXXL|Shirt XXXXS",
        "XVIIIe siècle=90000|XVIIe siècle",
        "Louis-XVIII=90000|Louis-XVII",
        "seventy=9000000|seventh",
        "twenty-sixth=9000000|twenty-sixty",
        "sesenta=9000000|setenta",
        "dixième=90000000|sixième",
        "第三十八届全国运动会=90000|第三十七届全国运动会|第八十三届全国运动会",
        "address@shop.example=9000|adress@shop.example",
        "https://shop.example/address/edit=9000|https://shop.example/adress/edit",
        "C:\\address\\book=9000|C:\\adress\\book",
        "North Carolina=90000|South Carolina",
        "Springfield,IL=90000|Springfield,LI",
        "Anna Lee=900|Ann Alee",
        "Newcastle=8|New Castle",
        "apart=300|a part=100",
        "Greenville=13|Greeneville",
        "zoological=9000|zoölogical",
        "Maße=900|Masse",
        "ılık=900|ilik",
        "мой=9|мои",
        "the=90000|teh",
        "lemon\uD800=9|lemon\uD801=9|lemon\uFFFD=900",
        " |  |\t",
        "Chantilly "
      })
  void valuesThatMayMeanSomethingElseStayApart(String entries) throws IOException {
    assertEquals(List.of(), cluster(entries).clusters().list());
  }

  @Test
  void aTypoOfATypoStartsNoChain() throws IOException {
    Clusters clusters = cluster("information=900000|infromation=900|infromatoin").clusters();
    assertEquals("information", clusters.canonical("infromation"));
    assertTrue(clusters.list().stream().noneMatch(c -> c.canonical().equals("infromation")));
    assertEquals(
        Set.of(Set.of("information", "infromation")),
        ClossTest.members(cluster("information=900000|infromation=900|infromaxion").clusters()));
  }

  @Test
  void aCanonicalValueHasNoStraySpacesEvenIfAllSpellingsDo() throws IOException {
    assertEquals("Boston", cluster("Boston =300|Bsoton").clusters().canonical("Bsoton"));
    Cluster cluster = cluster("Salem =2| salem").clusters().list().get(0);
    assertEquals(List.of("Salem", "Salem ", " salem"), cluster.terms());
    assertEquals(0, cluster.count());
    assertEquals("NASA", cluster("NASA=2|Nasa").clusters().canonical("Nasa"));
  }

  @Test
  void theThresholdTradesPrecisionForRecall() throws IOException {
    Vocabulary words = Vocabularies.of("charlotte=60", "charlitte", "cahrlotte");
    assertEquals(
        List.of(0, 1, 2),
        List.of(
            variants(words, 30), variants(words, Clusterer.DEFAULT_THRESHOLD), variants(words, 9)));
  }

  private static int variants(Vocabulary words, double threshold) throws IOException {
    List<Cluster> found = new Clusterer().withThreshold(threshold).cluster(words).clusters().list();
    return found.stream().mapToInt(cluster -> cluster.variants().size()).sum();
  }

  @Test
  void flatCountsAreSaidToGiveNoEvidence() throws IOException {
    assertTrue(cluster("malcolm|malclom|annie=2").countsGiveNoEvidence());
    assertFalse(cluster("malcolm=50|annie").countsGiveNoEvidence());
    assertFalse(cluster("malcolm=50|annie=4|joan=17").countsGiveNoEvidence());
    Vocabulary.Builder nearlyDistinct = Vocabulary.builder().add("item 0", 3);
    IntStream.range(0, 2257).forEach(i -> nearlyDistinct.add("item " + i, 1));
    assertTrue(new Clusterer().cluster(nearlyDistinct.build()).countsGiveNoEvidence());
    assertFalse(new Clusterer().cluster(Vocabularies.of()).countsGiveNoEvidence());
    Clusterer closs = new Clusterer().withMethod(Method.CLOSS);
    assertFalse(closs.cluster(Vocabularies.of("a", "b")).countsGiveNoEvidence());
  }

  @Test
  void suggestionsAreAppliedOnlyByKindAndOnRequest() throws IOException {
    Clustering found =
        cluster(
            "São Paulo=9|Sao-Paulo|Charlotte=60|Charlitte|Malcolm Lowry=2|Lowry Malcolm|C=5|C#|1.5=3|15"
                + "|Royal Dutch Airlines=5|Royal Airlines");
    assertEquals(List.of(), found.clusters().list());
    assertEquals(
        Map.of(
            "Sao-Paulo", Kind.PUNCTUATION,
            "Charlitte", Kind.LIKELY_TYPO,
            "Lowry Malcolm", Kind.SIMILAR,
            "Royal Airlines", Kind.SHORTENED),
        found.suggestions(Kind.SUGGESTED).stream()
            .collect(Collectors.toMap(Suggestion::variant, Suggestion::kind)));
    assertEquals(
        List.of(
            new Cluster("São Paulo", 9, List.of(new Variant("Sao-Paulo", 1, 2, Kind.PUNCTUATION)))),
        found.accepting(Set.of(Kind.PUNCTUATION)).clusters().list());
    assertEquals(List.of(), found.accepting(Kind.SUGGESTED).suggestions(Set.of(Kind.PUNCTUATION)));
    assertEquals(
        Set.of(Set.of("Royal Dutch Airlines", "Royal Airlines")),
        ClossTest.members(found.accepting(Set.of(Kind.SHORTENED)).clusters()));
    assertThrows(IllegalArgumentException.class, () -> found.accepting(Set.of(Kind.TYPO)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "King Henry VIII=90|King Henry VII",
        "Rocky III The Movie=90|Rocky II The Movie",
        "King Charles I of England=90|King Charles V of England",
        "Cotton Polo Shirt XXS=90|Cotton Polo Shirt XXL",
        "West Fifth Avenue=90|West Sixth Avenue",
        "Final Fantasy Ⅶ=90|Final Fantasy Ⅷ"
      })
  void otherNumbersInLettersAreNotSuggested(String entries) throws IOException {
    assertEquals(List.of(), cluster(entries).suggestions());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ヤマダデンキ=2|ﾔﾏﾀﾞﾃﾞﾝｷ", "كتاب=2|كـــتاب", "کیک یزدی=2|كيك يزدي", "Łódź=2|Lodz"})
  void widthsAndLetterFormsAreSuggestedAsAccentsAre(String entries) throws IOException {
    assertEquals(
        List.of(Kind.PUNCTUATION),
        cluster(entries).suggestions().stream().map(Suggestion::kind).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"мой|мои", "バス|パス", "1.5 mg|15 mg", "-5|5", "C#|C", "5%|5"})
  void marksThatCarryMeaningAreNotTakenForPunctuation(String entries) throws IOException {
    assertEquals(List.of(), cluster(entries).suggestions(Set.of(Kind.PUNCTUATION)));
  }

  @Test
  void initialsAreNoNumeralsAndAHyphenPartsWords() throws IOException {
    assertEquals(1, cluster("Orbit IP Assets B.V.=9|Orbit I P Essets B.V.").suggestions().size());
    assertEquals(
        1,
        cluster("Royal-Dutch Airlines=9|Royal Airlines")
            .suggestions(Set.of(Kind.SHORTENED))
            .size());
  }

  @Test
  void anExplanationSaysWhyEachNeighbourIsInOrOut() throws IOException {
    Clustering found = cluster("lemon=500|lmeon|Lemon=3|demon=200|lemons|lem0n|le-mon|zebra=9");
    Explanation lemon = found.explain("lemon");
    assertEquals(List.of(lemon.graph()), found.proximityGraphs(List.of("lemon")));
    assertEquals(found.border(lemon.graph()), lemon.border());
    assertEquals(found.clusters().find("lmeon"), lemon.cluster());
    Map<String, String> reasons =
        lemon.neighbors().stream()
            .collect(
                Collectors.toMap(Explanation.Verdict::term, v -> v.together() + ": " + v.why()));
    Map.of(
            "lmeon", "true: .*two swapped letters \\+5.0.*",
            "Lemon", "true: .*spacing or case",
            "demon", "false: .*too common.*",
            "lemons", "false: .*14.0 is needed.*start or end.*",
            "lem0n", "false: digits and signs.*",
            "le-mon", "false: .*punctuation.*")
        .forEach((term, form) -> assertTrue(reasons.get(term).matches(form), reasons.get(term)));
    assertFalse(reasons.containsKey("zebra"));
    assertEquals(0, found.explain("lemmon").count());
    assertEquals("lemon", found.explain("lemmon").neighbors().get(0).term());
  }

  @Test
  void aWordThatOccursOnceIsNotCalledTooCommonForATypo() throws IOException {
    Clustering found = new Clusterer().cluster(Vocabularies.of("homburg=30", "hambrug"));
    assertEquals(
        "\"homburg\" (30) is too rare or too long to claim a typo this far away",
        found.explain("homburg").neighbors().get(0).why());
  }
}
