package io.gpupass.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/** The jar joins the host's class path, so what its root holds is the host's business. */
class AgentJarIT {
    @Test
    void onlyTheBootPackageCanBeFoundThroughTheClassPath() throws IOException {
        try (JarFile jar = new JarFile(Built.AGENT_JAR.toFile())) {
            List<String> files = jar.stream()
                    .filter(file -> !file.isDirectory())
                    .map(JarEntry::getName)
                    .toList();

            assertThat(files)
                    .filteredOn(name -> !name.startsWith("META-INF/") || name.endsWith(".class"))
                    .contains("io/gpupass/boot/Agent.class")
                    .allMatch(name -> name.matches("io/gpupass/boot/[^/]+\\.class"));
            assertThat(files).noneMatch(name -> name.matches("META-INF/(services|versions)/.*|.*org/lwjgl/.*"));
            assertThat(jar.getManifest().getMainAttributes().keySet())
                    .extracting(Object::toString)
                    .doesNotContain("Class-Path", "Boot-Class-Path", "Add-Exports");
            // The JVM reads this only under java -jar, so it serves the commands and never a timed program.
            assertThat(jar.getManifest().getMainAttributes().getValue("Add-Opens"))
                    .isEqualTo("jdk.attach/sun.tools.attach");
        }
    }
}
