package io.gpupass;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses AGENT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.gpupass");

    /** Each top-level package, and the others that it and its sub-packages may use. */
    private static final Map<String, List<String>> ARROWS = Map.ofEntries(
            entry("boot", List.of()),
            entry("support", List.of()),
            entry("model", List.of()),
            entry("recording", List.of()),
            entry("stream", List.of("model")),
            entry("options", List.of("support")),
            entry("stacks", List.of("support")),
            entry("weave", List.of("boot", "support")),
            entry("frames", List.of("stream", "model", "options", "support")),
            entry("naming", List.of("stacks", "weave", "model", "options", "support")),
            entry("draws", List.of("stacks", "frames", "naming", "model", "support")),
            entry(
                    "vulkan",
                    List.of(
                            "memory", "stacks", "stream", "draws", "boot", "weave", "frames", "naming", "model",
                            "options", "support")),
            entry(
                    "opengl",
                    List.of(
                            "memory", "stacks", "stream", "draws", "boot", "weave", "frames", "naming", "model",
                            "options", "support")),
            entry("memory", List.of("stacks", "weave", "model", "support")),
            entry("timing", List.of("stacks", "stream", "model", "support")),
            entry(
                    "publish",
                    List.of(
                            "memory",
                            "stacks",
                            "stream",
                            "frames",
                            "timing",
                            "recording",
                            "model",
                            "options",
                            "support")),
            entry("analysis", List.of("stacks", "memory", "timing", "recording", "model", "support")),
            entry("cli", List.of("analysis", "recording", "model", "options", "support")));

    @Test
    void packagesFollowTheArrows() {
        ARROWS.forEach((from, to) -> noClasses()
                .that()
                .resideInAPackage("io.gpupass." + from + "..")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("io.gpupass..")
                        .and(JavaClass.Predicates.resideOutsideOfPackages(
                                trees(Stream.concat(Stream.of(from), to.stream())))))
                .check(AGENT));
    }

    @Test
    void subPackagesFormNoCircle() {
        slices().matching("io.gpupass.(**)").should().beFreeOfCycles().check(AGENT);
    }

    @Test
    void onlyTheWiringStandsOutsideThem() {
        classes()
                .that()
                .resideOutsideOfPackages(trees(ARROWS.keySet().stream()))
                .should()
                .haveNameMatching("io\\.gpupass\\.(Wiring.*|package-info)")
                .check(AGENT);
    }

    /** Nested classes may share a name among themselves, since each is written with the name of its outer class. */
    @Test
    void noTwoClassesShareAName() {
        List<String> topLevel = AGENT.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info"))
                .toList();
        assertThat(topLevel).doesNotHaveDuplicates();
        assertThat(AGENT.stream()
                        .filter(type -> type.isMemberClass() && topLevel.contains(type.getSimpleName()))
                        .map(JavaClass::getName))
                .isEmpty();
    }

    @Test
    void bootUsesTheJdkAlone() {
        classes()
                .that()
                .resideInAPackage("io.gpupass.boot")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("io.gpupass.boot", "java..", "org.jspecify..")
                .check(AGENT);
    }

    @Test
    void onlyTheAdaptersNameLwjgl() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.gpupass.*.lwjgl")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.lwjgl..")
                .check(AGENT);
    }

    private static String[] trees(Stream<String> names) {
        return names.map(name -> "io.gpupass." + name + "..").toArray(String[]::new);
    }
}
