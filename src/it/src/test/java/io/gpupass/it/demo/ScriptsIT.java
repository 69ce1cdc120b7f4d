package io.gpupass.it.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs copies of the scripts on a make-believe machine, whose installers, Maven and Java only say how they were called. */
class ScriptsIT {
    private static final List<String> REAL_TOOLS =
            List.of("bash", "cp", "dirname", "env", "find", "mkdir", "rm", "sort", "touch");

    @TempDir
    Path folder;

    private Path root;
    private Path bin;

    @BeforeEach
    void makeAMachineWithNoVulkan() throws IOException {
        root = folder.toRealPath().resolve("a checkout");
        bin = Files.createDirectory(folder.resolve("bin"));
        Path scripts = Files.createDirectories(root.resolve("src/scripts"));
        for (String script : List.of("demo", "test", "lib.sh")) {
            Files.copy(Built.ROOT.resolve("src/scripts").resolve(script), scripts.resolve(script));
        }
        for (String tool : REAL_TOOLS) {
            fake(tool, "PATH=/usr/bin:/bin; found=$(type -P " + tool + "); PATH=$HOME/bin; exec \"$found\" \"$@\"");
        }
        fake("id", "echo 1000");
        fake("javac", "");
        fake("npm", "");
        Files.createDirectory(root.resolve("agent"));
        fake("dpkg-query", "[[ -f $HOME/installed ]] && echo installed");
        fake("apt-get", "echo \"apt-get $*\"; touch \"$HOME/installed\"");
        fake("mvn", """
                echo "mvn $* | ${GPUPASS_TEST_CONDA_VULKAN:-} | ${GPUPASS_TEST_JAVA8:-}"
                mkdir -p {agent,demo-app}/target""");
        fake("java", """
                case "$*" in
                  -version) [[ $0 =~ java(8|25)/ ]]; echo "openjdk version \\"${BASH_REMATCH[1]:-17}.0\\"" ;;
                  *Probe) [[ -f $HOME/installed || -n $VK_ADD_DRIVER_FILES ]] ;;
                  *) printf '<%s>' "$GPU_PASS_TIMING" "$@" ;;
                esac""");
    }

    @Test
    void withADeviceTheDemoInstallsNothingAndBuildsOnce() throws IOException {
        Files.createFile(folder.resolve("installed"));

        assertThat(succeed("demo"))
                .contains("building")
                .doesNotContain("apt-get")
                .endsWith("<--frames><300>");
        assertThat(succeed("demo", "--screenshot", "a b.png"))
                .isEqualTo("<1><-javaagent:" + root + "/agent/target/gpupass.jar><-jar><" + root
                        + "/demo-app/target/gpupass-demo.jar><--screenshot><a b.png>");
    }

    @Test
    void rootInstallsLavapipeAndSaysSoFirst() throws IOException {
        fake("id", "echo 0");

        assertThat(succeed("demo"))
                .containsSubsequence("installing with apt-get: mesa-vulkan-drivers", "apt-get install", "<-jar>");
    }

    @Test
    void aUserWithSudoUsesIt() throws IOException {
        fake("sudo", "[[ $1 == -n ]] || { printf 'sudo '; \"$@\"; }");

        assertThat(succeed("demo")).containsSubsequence("sudo apt-get install", "mesa-vulkan-drivers", "<-jar>");
    }

    @Test
    void aUserWithoutSudoGetsLavapipeFromCondaOnce() throws IOException {
        fakeConda();

        assertThat(succeed("demo"))
                .containsSubsequence("installing from conda-forge", "micromamba create", "mesa-lavapipe", "<-jar>");
        assertThat(succeed("demo")).startsWith("<1>");
    }

    @ParameterizedTest
    @CsvSource({"demo, libvulkan1'", "test, chromium-driver'"})
    void aUserWhoCannotInstallIsGivenTheCommand(String script, String end) {
        Output output = run(script);

        assertThat(output.exit()).isEqualTo(1);
        assertThat(output.stdout().strip())
                .contains("run: sudo sh -c 'apt-get update && apt-get install -y mesa-vulkan-drivers")
                .endsWith(end);
    }

    @Test
    void theTestsAreToldWhereTheirToolsAre() throws IOException {
        fake("id", "echo 0");
        fakeConda();
        assertThat(succeed("test", "-Dit.test=X"))
                .contains("-c conda-forge --platform win-64 openjdk=17")
                .endsWith("mvn -B -Pchecks clean verify -Dit.test=X | " + root + "/.tools/vulkan | " + root
                        + "/.tools/java8\n");
        assertThat(succeed("test")).startsWith("mvn ");
    }

    @Test
    void withoutCondaTheTestsRunAndWhatWasLeftOutIsListed() throws IOException {
        fake("id", "echo 0");
        fake(
                "mvn",
                "mkdir -p src/it/target; printf '%s\\n' $GPUPASS_TEST_LEFT_OUT >src/it/target/left-out.txt; exit 3");

        Output output = run("test");

        assertThat(output.exit()).isEqualTo(3);
        assertThat(output.stdout())
                .containsSubsequence(
                        "lacks a newer lavapipe and layer",
                        "Install micromamba",
                        "GPUPASS_TEST_CONDA_VULKAN",
                        "GPUPASS_TEST_JAVA_WINDOWS");
    }

    @Test
    void inCiNothingIsLeftOut() throws IOException {
        fake("id", "echo 0");

        Output output = Programs.run(
                Map.of("PATH", bin.toString(), "HOME", folder.toString(), "CI", "true"),
                "bash",
                root.resolve("src/scripts/test").toString());

        assertThat(output.exit()).isEqualTo(1);
        assertThat(output.stdout()).contains("Install micromamba").doesNotContain("mvn ");
    }

    private void fakeConda() throws IOException {
        fake("micromamba", """
                echo "micromamba $*"
                mkdir -p "$5"/{bin,lib,Library/lib/jvm/bin}
                touch "$5"/Library/lib/jvm/bin/java.exe
                cp "$HOME/bin/java" "$5/bin"
                touch "$5"/lib/{libvulkan_lvp.so,libVkLayer_khronos_validation.so,libvulkan.so.1}""");
    }

    private void fake(String tool, String body) throws IOException {
        Path file = Files.writeString(bin.resolve(tool), "#!/bin/bash\n" + body + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private String succeed(String script, String... arguments) {
        Output output = run(script, arguments);
        assertThat(output.exit()).as("exit status of %s", output).isZero();
        return output.stdout();
    }

    private Output run(String script, String... arguments) {
        String[] command = Stream.concat(
                        Stream.of(
                                "bash",
                                root.resolve("src/scripts").resolve(script).toString()),
                        Stream.of(arguments))
                .toArray(String[]::new);
        return Programs.run(Map.of("PATH", bin.toString(), "HOME", folder.toString()), command);
    }
}
