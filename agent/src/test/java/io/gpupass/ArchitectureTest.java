package io.gpupass;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses AGENT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.gpupass");

    /** Each package, and the others that it may use. */
    private static final Map<String, List<String>> ARROWS = Map.ofEntries(
            entry("boot", List.of()),
            entry("support", List.of()),
            entry("weave", List.of("boot", "support")),
            // The types in capture's own signatures come from naming and timing.
            entry("lwjgl", List.of("capture", "boot", "naming", "timing")),
            entry("capture", List.of("naming", "timing", "options", "support")),
            entry("naming", List.of("support")),
            entry("timing", List.of()),
            entry("options", List.of("support")),
            entry("publish", List.of("timing", "options", "support")),
            entry("analysis", List.of("timing", "support")),
            entry("cli", List.of("analysis", "publish", "options")));

    @Test
    void packagesFollowTheArrows() {
        ARROWS.forEach((from, to) -> {
            List<String> allowed = new ArrayList<>(List.of("io.gpupass." + from + ".."));
            to.forEach(name -> allowed.add("io.gpupass." + name + ".."));
            noClasses()
                    .that()
                    .resideInAPackage(allowed.get(0))
                    .should()
                    .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("io.gpupass..")
                            .and(JavaClass.Predicates.resideOutsideOfPackages(allowed.toArray(new String[0]))))
                    .check(AGENT);
        });
    }

    @Test
    void onlyTheWiringStandsOutsideThem() {
        String[] packages = ARROWS.keySet().stream()
                .map(name -> "io.gpupass." + name + "..")
                .toArray(String[]::new);
        classes()
                .that()
                .resideOutsideOfPackages(packages)
                .should()
                .haveNameMatching("io\\.gpupass\\.(Wiring.*|package-info)")
                .check(AGENT);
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
    void onlyOnePackageNamesLwjgl() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.gpupass.lwjgl")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.lwjgl..")
                .check(AGENT);
    }

    /** On lavapipe it waits for the whole device, even without the wait flag, and can deadlock a host. */
    @Test
    void nothingAsksTheDriverForQueryResults() {
        assertThat(AGENT.stream()
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .map(access -> access.getTarget().getName())
                        .distinct())
                .contains("vkCmdCopyQueryPoolResults")
                .noneMatch(name -> name.contains("vkGetQueryPoolResults"));
    }
}
