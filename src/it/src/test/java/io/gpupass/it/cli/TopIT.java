package io.gpupass.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Running;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code top} on a terminal of 80 by 24, which util-linux's {@code script} provides. */
class TopIT {
    private static final String HOME = "\033[H";

    @TempDir
    Path folder;

    @Test
    void longNamesStayApartBesideTheGraphAndTheDraws() throws IOException {
        Path classes = folder.resolve("classes.txt");
        List<String> screen;
        try (Running host = Fork.host(LongNames.class)
                .options("interval=10,draws=on")
                .jvm("-Xlog:class+load:file=" + classes)
                .withoutValidation()
                .start()) {
            host.await("[GPU-PASS f#20]");
            screen = thirdScreen(host.pid());
        }

        assertThat(screen).hasSizeLessThan(24).allMatch(line -> line.length() <= 80 && !line.endsWith("\u2026"));
        assertThat(screen.stream().filter(line -> line.contains(" x1.0 ")).map(line -> line.replaceFirst(".* ", "")))
                .hasSize(3)
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches(".*Cascade[01]"));
        assertThat(String.join("\n", screen)).containsPattern("frame time +[\u2581-\u2588]{1,3}\n");
        assertThat(String.join("\n", screen)).containsPattern("costliest draws\n +[\\d.]+  \\S.* in .*Cascade[01]\n");
        assertThat(classes).content().contains("io.gpupass.Wiring").doesNotContain("org.jline");
    }

    /** Java 25 would warn of native access, and that warning would come before the first screen. */
    private static List<String> thirdScreen(long pid) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                "script", "-qc", "stty -onlcr cols 80 rows 24; exec \"$JAVA\" -jar \"$JAR\" top " + pid, "/dev/null");
        builder.environment().put("JAVA", Java.JAVA25.home().resolve("bin/java").toString());
        builder.environment().put("JAR", Built.AGENT_JAR.toString());
        builder.environment().put("TERM", "xterm");
        builder.environment().put("SHELL", "/bin/sh");
        builder.environment().keySet().removeIf(name -> name.endsWith("_OPTIONS"));
        Process top = builder.redirectErrorStream(true).start();
        try (BufferedReader out = top.inputReader(StandardCharsets.UTF_8)) {
            assertThat(out.readLine()).startsWith("\033[2J");
            List<String> lines = new ArrayList<>();
            for (int screens = 1; screens < 4; ) {
                String line = out.readLine();
                assertThat(line).as("a line after %s", lines).isNotNull().doesNotContain("has exited");
                screens += line.contains(HOME) ? 1 : 0;
                if (screens == 3) {
                    lines.add(line.replaceAll("\033\\[[?\\d]*[a-zA-Z]", ""));
                }
            }
            return lines;
        } finally {
            top.descendants().forEach(ProcessHandle::destroy);
            top.destroy();
        }
    }
}
