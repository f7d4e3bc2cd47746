package io.nearmiss.examples;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.TermBlock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The arrows between modules and packages point one way, and the libraries stay easy to take in.
 */
class ArchitectureTest {

  private static final int MAX_FILES_IN_A_PACKAGE = 29;
  private static final int MAX_CLASSES_IN_A_KNOT = 8;
  private static final Path ROOT = Path.of(System.getProperty("nearmiss.root"));
  private static final List<String> LIBRARIES =
      List.of("lucene-sidecar", "lucene-dindex", "lucene-closs");

  private static final String PACKAGE_INFO = "package-info.java";
  private static final DescribedPredicate<JavaClass> IN_A_LIBRARY =
      resideInAnyPackage("io.nearmiss.sidecar..", "io.nearmiss.dindex..", "io.nearmiss.closs..");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPaths(
              Stream.concat(LIBRARIES.stream(), Stream.of("cli", "solr"))
                  .map(module -> ROOT.resolve(module).resolve("target/classes"))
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

  /**
   * The types that a section implements and is given lie in the public package, below its
   * internals.
   */
  @Test
  void packagesFormNoCycle() {
    Set<String> sectionTypes =
        Set.of(Section.class.getName(), TermBlock.class.getName(), Deadline.class.getName());
    SliceAssignment byPackage =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return !type.getPackageName().startsWith("io.nearmiss")
                ? SliceIdentifier.ignore()
                : SliceIdentifier.of(
                    sectionTypes.contains(topLevelName(type)) ? "sections" : type.getPackageName());
          }

          @Override
          public String getDescription() {
            return "packages";
          }
        };
    slices().assignedFrom(byPackage).should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void eachLayerOfTheEngineUsesOnlyThoseBelowIt() {
    List<String> layers =
        Stream.of(
                "", ".internal.search", ".internal.format", ".internal.kernel", ".internal.symbols")
            .map(layer -> "io.nearmiss.dindex" + layer)
            .toList();
    for (int lower = 0; lower < layers.size(); lower++) {
      neverUses(layers.get(lower), "io.nearmiss.dindex.text..");
      neverUses(layers.get(lower), "io.nearmiss.dindex.suggest..");
      for (String upper : layers.subList(0, lower)) {
        neverUses(layers.get(lower), upper);
      }
    }
  }

  /** A knot is a set of top-level classes each of which needs all the others, directly or not. */
  @Test
  void noKnotOfClassesIsLarge() {
    Map<String, Set<String>> uses = new HashMap<>();
    for (JavaClass type : PRODUCT.that(IN_A_LIBRARY)) {
      Set<String> used = uses.computeIfAbsent(topLevelName(type), name -> new HashSet<>());
      type.getDirectDependenciesFromSelf()
          .forEach(on -> used.add(topLevelName(on.getTargetClass())));
    }
    Map<String, Set<String>> needs = new HashMap<>();
    uses.keySet().forEach(name -> needs.put(name, reachedFrom(name, uses)));
    Set<List<String>> large = new HashSet<>();
    needs.forEach(
        (name, needed) -> {
          List<String> knot =
              needed.stream().filter(other -> needs.get(other).contains(name)).sorted().toList();
          if (knot.size() > MAX_CLASSES_IN_A_KNOT) {
            large.add(knot);
          }
        });
    assertEquals(Set.of(), large);
  }

  private static String topLevelName(JavaClass type) {
    return type.getBaseComponentType().getName().replaceFirst("\\$.*", "");
  }

  private static Set<String> reachedFrom(String start, Map<String, Set<String>> uses) {
    Set<String> reached = new HashSet<>();
    for (Queue<String> next = new ArrayDeque<>(List.of(start)); !next.isEmpty(); ) {
      String name = next.remove();
      if (uses.containsKey(name) && reached.add(name)) {
        next.addAll(uses.get(name));
      }
    }
    return reached;
  }

  @Test
  void noPackageIsLarge() throws IOException {
    assertEquals(Map.of(), groupsLargerThan(MAX_FILES_IN_A_PACKAGE, sources(), Path::getParent));
  }

  @Test
  void noTwoClassesShareAName() throws IOException {
    List<Path> classes = sources().stream().filter(file -> !file.endsWith(PACKAGE_INFO)).toList();
    assertEquals(Map.of(), groupsLargerThan(1, classes, Path::getFileName));
  }

  private static Map<Path, Long> groupsLargerThan(
      int size, List<Path> files, Function<Path, Path> key) {
    Map<Path, Long> sizes = files.stream().collect(groupingBy(key, TreeMap::new, counting()));
    sizes.values().removeIf(count -> count <= size);
    return sizes;
  }

  @Test
  void eachPackageIsDescribedAndSaysIfItIsInternal() throws IOException {
    for (Path folder : sources().stream().map(Path::getParent).distinct().toList()) {
      boolean internal = ROOT.relativize(folder).toString().contains("internal");
      String description = Files.readString(folder.resolve(PACKAGE_INFO));
      assertEquals(internal, description.contains("@lucene.internal"), folder.toString());
    }
  }

  private static List<Path> sources() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String library : LIBRARIES) {
      try (Stream<Path> files = Files.walk(ROOT.resolve(library).resolve("src/main/java"))) {
        files.filter(Files::isRegularFile).forEach(sources::add);
      }
    }
    return sources;
  }

  @Test
  void noPackageIsAJunkDrawer() {
    noClasses().should().resideInAnyPackage("..util..", "..common..", "..impl..").check(PRODUCT);
  }
}
