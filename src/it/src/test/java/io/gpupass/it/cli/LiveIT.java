package io.gpupass.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LiveIT {
    @TempDir
    Path folder;

    private static void assertRefused(Fork command, String... parts) {
        Output output = command.allowAnyExit().run();
        assertThat(output.exit()).as(output.toString()).isEqualTo(2);
        assertThat(output.stderr()).hasLineCount(1).contains(parts);
    }

    @ParameterizedTest
    @EnumSource(names = {"CURRENT", "JAVA25"})
    void attachesToTheRunningDemoTwiceAndRecordsBesideTheCommand(Java java) {
        Output demo;
        try (Running host = Fork.jar(Built.DEMO_JAR, "--size", "64x64", "--frames", "100000000")
                .withoutAgent()
                .on(java)
                .start()) {
            String pid = Long.toString(host.pid());
            host.await("Running on");
            assertRefused(Fork.cli("top", pid), pid, "does not run");

            assertRefused(Fork.cli("attach", pid, "interval=soon"), "interval=soon", "Nothing was attached");

            assertRefused(Fork.cli("attach", pid, "stats=on"), "nothing was attached", "stats=on must be known");
            Output first = Fork.cli("attach", pid, "interval=10,record=late.jfr")
                    .in(folder)
                    .run();
            assertThat(first.stdout()).startsWith("Attached to process " + pid).doesNotContain("has not used Vulkan");
            host.await("[GPU-PASS f#20]");
            assertThat(Fork.cli("attach", pid, "interval=7").on(java).run().stdout())
                    .contains("already runs");
            assertThat(Fork.cli("top", pid, "--once").on(java).run().stdout()).contains("bound=", "shadow", "###");
            host.await("Recording to");
            demo = host.terminate();
        }

        assertThat(demo.passLines())
                .allMatch(line -> line.frame() % 10 == 0)
                .extracting(line -> line.frame())
                .doesNotHaveDuplicates();
        assertThat(Recordings.passes(Recordings.summary(folder.resolve("late.jfr")))
                        .keySet())
                .anyMatch(label -> label.toString().contains("shadow"));
    }

    @Test
    void topInAPipeIsPlainTextUntilTheProgramExits() {
        try (Running host =
                Fork.host(Recorded.class, "200", "stall", "40", "stdin").start()) {
            host.await("f#240]");
            try (Running top = Fork.cli("top", Long.toString(host.pid())).start()) {
                top.await(output -> output.stdout().split("ms/frame", -1).length > 2);
                host.finish();
                Output output = top.finish();

                assertThat(output.stdout())
                        .containsPattern("x2\\.0  #+ +shadow\n")
                        .containsPattern("last hitch: f#2\\d\\d .* cause=\\w+")
                        .contains("f#240  bound=", Recorded.ODD_LABEL)
                        .doesNotContain("\033")
                        .endsWith("has exited.\n");
                assertThat(output.stderr()).isEmpty();
            }
        }
    }

    @Test
    void topListsSeveralJvmsWithTheAgentAndNoneWithout() {
        try (Running one = Fork.host(Recorded.class, "1", "stdin").start();
                Running two = Fork.host(Recorded.class, "1", "stdin").start();
                Running bare =
                        Fork.host(Recorded.class, "1", "stdin").withoutAgent().start()) {
            one.await("drawn");
            two.await("drawn");
            bare.await("drawn");
            Output output = Fork.cli("top").allowAnyExit().run();

            assertThat(output.exit()).isEqualTo(2);
            assertThat(output.stdout().lines().map(line -> Long.valueOf(line.split(" ", -1)[0])))
                    .contains(one.pid(), two.pid())
                    .doesNotContain(bare.pid());
        }
    }

    @Test
    void neverSignalsAProcessThatIsNotAJvm() throws IOException, InterruptedException {
        Path signalled = folder.resolve("signalled");
        Process shell =
                new ProcessBuilder("bash", "-c", "trap 'touch \"$0\"' QUIT; read line", signalled.toString()).start();
        String pid = Long.toString(shell.pid());
        try {
            assertRefused(Fork.cli("attach", pid), pid, "not a JVM");
            assertRefused(Fork.cli("top", pid), pid, "not a JVM");
            assertThat(shell.isAlive()).isTrue();
        } finally {
            shell.getOutputStream().close();
        }
        assertThat(shell.waitFor(1, TimeUnit.MINUTES)).isTrue();
        assertThat(Files.exists(signalled)).isFalse();
    }
}
