package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes small .xlsx files from the XML of their rows. */
final class TestWorkbook {
  private final List<String> rowsBySheet = new ArrayList<>();
  private final StringBuilder sheets = new StringBuilder();
  private final StringBuilder links = new StringBuilder();
  private final StringBuilder styles = new StringBuilder();
  private String settings = "";
  private String sharedStrings = "";

  /** A row of text cells. */
  static String row(String... cells) {
    return Arrays.stream(cells)
        .map(text -> "<c t='inlineStr'><is><t>" + text + "</t></is></c>")
        .collect(Collectors.joining("", "<row>", "</row>"));
  }

  TestWorkbook sheet(String name, String... rows) {
    rowsBySheet.add(String.join("", rows));
    int id = rowsBySheet.size();
    sheets.append("<sheet name='%s' r:id='s%s'/>".formatted(name, id));
    links.append("<Relationship Id='s%s' Target='%s.xml'/>".formatted(id, id));
    return this;
  }

  /** Adds a style, numbered from 0, with a built-in number format. */
  TestWorkbook style(int format) {
    styles.append("<xf numFmtId='" + format + "'/>");
    return this;
  }

  TestWorkbook settings(String xml) {
    settings = xml;
    return this;
  }

  TestWorkbook sharedStrings(String xml) {
    sharedStrings = xml;
    return this;
  }

  Path write(Path file) throws IOException {
    try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
      String types = typed(zip, "sharedStrings", "<sst>" + sharedStrings + "</sst>");
      if (!styles.isEmpty()) {
        types += typed(zip, "styles", "<styleSheet><cellXfs>" + styles + "</cellXfs></styleSheet>");
      }
      add(zip, "[Content_Types].xml", "<Types>" + types + "</Types>");
      add(zip, "xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
      String namespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
      add(
          zip,
          "xl/workbook.xml",
          "<workbook xmlns:r='%s'>%s<sheets>%s</sheets></workbook>"
              .formatted(namespace, settings, sheets));
      for (int i = 0; i < rowsBySheet.size(); i++) {
        String xml = "<worksheet><sheetData>" + rowsBySheet.get(i) + "</sheetData></worksheet>";
        add(zip, "xl/" + (i + 1) + ".xml", xml);
      }
    }
    return file;
  }

  /** Adds a part, and returns its entry for the list of content types. */
  private static String typed(ZipOutputStream zip, String kind, String xml) throws IOException {
    add(zip, "xl/" + kind + ".xml", xml);
    String type = "application/vnd.openxmlformats-officedocument.spreadsheetml." + kind + "+xml";
    return "<Override PartName='/xl/%s.xml' ContentType='%s'/>".formatted(kind, type);
  }

  private static void add(ZipOutputStream zip, String name, String xml) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    zip.write(xml.getBytes(UTF_8));
  }
}
