package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CleanRunningTextTest {
  private static final String COMMON = "address user_address getAddress address.txt";

  @TempDir Path folder;
  private Run run;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://shop.example/adress/edit",
        "(https://shop.example/?field=adress).",
        "shop.example/adress",
        "adress@shop.example",
        "<my-adress@shop.example>,",
        "mailto:adress",
        "/var/adress",
        "adress/",
        "adress.txt",
        ".adress",
        "C:\\adress\\book",
        "C:\\My Adress Book\\list",
        "\"/home/ann/old adress list\"",
        "user_adress",
        "getAdress",
        "adress()",
        "adress[0]",
        "$adress",
        "{adress}",
        "#adress",
        "--adress",
        "ADRESS-42",
        "<adress>",
        "`select adress from people`"
      })
  void linksAddressesPathsAndIdentifiersStayAsTheyAre(String technical) throws IOException {
    assertEquals(
        "The address is " + technical + " now",
        clean(COMMON, "The adress is " + technical + " now"));
    run.assertRows("address|adress|1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s.",
        "(%s),",
        "\"%s\"?",
        "«%s»",
        "home-%s",
        "name,%s",
        "%s...well",
        "**%s**",
        "%s:",
        "see /tmp for the %s"
      })
  void aWordInProseIsMendedWhateverPunctuationItHas(String prose) throws IOException {
    assertEquals(prose.formatted("address"), clean(COMMON, prose.formatted("adress")));
  }

  @Test
  void aCellWhoseTyposAreAllInLinksDoesNotCountAsChanged() throws IOException {
    clean(COMMON, "adress@shop.example");
    run.assertRows();
    assertTrue(run.err().contains("changed 0 of"), run.err());
  }

  @ParameterizedTest
  @CsvSource({
    "İstanbul, İstnabul, İstanbul",
    "İstanbul, İSTNABUL, İSTANBUL",
    "İstanbul, Sitanbul, İstanbul",
    "Istanbul, Sitanbul, Istanbul",
    "ESKİŞEHİR, ESKİŞEHR, ESKİŞEHİR",
    "DİYARBAKIR, DİYARBAKR, DİYARBAKIR",
    "Eskişehir, ESKİŞEHR, ESKİŞEHİR",
    "McDonalds, McDonlads, McDonalds",
    "McDonalds, MDconalds, McDonalds",
    "iPhones, iPhnoes, iPhones",
    "O'Sullivan, O'Sulivan, O'Sullivan",
    "IJsselmeer, IJselmeer, IJsselmeer",
    "Hauptstraße, HAUTPSTRAẞE, HAUPTSTRAẞE",
    "ΑΝΘΡΩΠΟΣ, ανρθωπος, ανθρωπος",
    "ΑΝΘΡΩΠΟΣ, ανθρωπος, ανθρωπος",
    "Hauptstraße, HAUPTSTRASSE, HAUPTSTRASSE",
    "Kırıkkale, KIRIKKALE, KIRIKKALE",
    "harbour, Har\u00ADbour, Harbour",
    "information, Nformation, Information",
    "information, Iinformation, Information"
  })
  void aCorrectionHasTheCapitalsThatWereTyped(String common, String typed, String expected)
      throws IOException {
    assertEquals(expected, clean(common, typed));
  }

  /** Cleans a line below many of a common one. */
  private String clean(String common, String line) throws IOException {
    String top = (common + "\n").repeat(400);
    Path in = Files.writeString(folder.resolve("in.txt"), top + line);
    Path out = folder.resolve("out.txt");
    run = Run.of("clean", in, out, "--tokens").succeeded();
    String cleaned = Files.readString(out);
    assertTrue(cleaned.startsWith(top));
    return cleaned.substring(top.length());
  }
}
