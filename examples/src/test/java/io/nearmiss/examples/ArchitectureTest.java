package io.nearmiss.examples;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The arrows between modules and packages point one way. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPaths(
              Stream.of("lucene-sidecar", "lucene-dindex", "lucene-closs", "cli", "solr")
                  .map(
                      module ->
                          Path.of(System.getProperty("nearmiss.root"), module, "target/classes"))
                  .toList());

  @Test
  void eachLibraryUsesOnlyLuceneAndTheLibrariesBeforeIt() {
    onlyUses("io.nearmiss.sidecar..");
    onlyUses("io.nearmiss.dindex..", "io.nearmiss.sidecar..");
    onlyUses(
        "io.nearmiss.closs..",
        "io.nearmiss.sidecar..",
        "io.nearmiss.dindex..",
        "org.apache.commons.math3..");
  }

  private static void onlyUses(String library, String... others) {
    Stream<String> always =
        Stream.of(library, "", "java..", "org.apache.lucene..", "org.jspecify..");
    classes()
        .that()
        .resideInAPackage(library)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(Stream.concat(always, Stream.of(others)).toArray(String[]::new))
        .check(PRODUCT);
  }

  @Test
  void theCommandAndThePluginKnowNothingOfEachOther() {
    neverUses("io.nearmiss.cli..", "io.nearmiss.solr..");
    neverUses("io.nearmiss.solr..", "io.nearmiss.cli..");
  }

  private static void neverUses(String one, String other) {
    noClasses()
        .that()
        .resideInAPackage(one)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(other)
        .check(PRODUCT);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("io.nearmiss.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void noPackageIsAJunkDrawer() {
    noClasses().should().resideInAnyPackage("..util..", "..common..", "..impl..").check(PRODUCT);
  }
}
