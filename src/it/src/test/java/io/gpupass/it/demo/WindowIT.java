package io.gpupass.it.demo;

import static io.gpupass.it.demo.Programs.demo;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WindowIT {
    @ParameterizedTest
    @EnumSource(names = {"SYSTEM", "CONDA"})
    void followsAResizeAndShowsTheGpuTimeInItsTitle(Driver driver) {
        try (Running running =
                demo("--window").on(driver).withDisplay().options("interval=10").start()) {
            running.await("Running on");
            String window = awaitTitle(running, "96x54");
            assertThat(xdotool(running, "windowsize", window, "200", "120").exit())
                    .isZero();
            awaitTitle(running, "200x120");
            int lines = running.output().passLines().size();
            running.await(output -> output.lines("[GPU-PASS f#").size() > lines);

            Output output = running.terminate();
            assertThat(output.stdout()).contains("the last at 200x120");
            assertThat(output.passLines()).allSatisfy(line -> {
                assertThat(line.frames()).isEqualTo(10);
                assertThat(line.passes())
                        .isEqualTo(Map.of("shadow", 3.0, "geometry", 1.0, "bloom", 5.0, "composite", 1.0, "blit", 1.0));
            });
        }
    }

    @Test
    void aTapOfEscapeEndsItWithTheTable() {
        try (Running running = demo("--window").withDisplay().start()) {
            running.await("Running on");
            String window = awaitTitle(running, "96x54");
            assertThat(xdotool(running, "windowfocus", "--sync", window, "key", "--delay", "0", "Escape")
                            .exit())
                    .isZero();

            assertThat(running.finish().messages("Whole run")).hasSize(1);
        }
    }

    @Test
    void withoutADisplayItSaysSo() {
        Output output = demo("--window").withoutAgent().allowAnyExit().run();

        assertThat(output.exit()).isEqualTo(1);
        assertThat(output.stderr()).hasLineCount(1).contains("cannot open a window", "DISPLAY");
    }

    /** Returns the id of the window. */
    private static String awaitTitle(Running running, String size) {
        String[] search = {
            "search",
            "--all",
            "--pid",
            Long.toString(running.pid()),
            "--name",
            "^gpupass demo [|] " + size + " [|] GPU [0-9]+[.][0-9]{2} ms$"
        };
        running.await(output -> xdotool(running, search).exit() == 0);
        return xdotool(running, search).stdout().strip();
    }

    private static Output xdotool(Running running, String... arguments) {
        return Programs.run(
                Map.of("DISPLAY", displayOf(running), "PATH", System.getenv("PATH")),
                Stream.concat(Stream.of("xdotool"), Stream.of(arguments)).toArray(String[]::new));
    }

    private static String displayOf(Running demo) {
        try {
            String variables = Files.readString(Path.of("/proc/" + demo.pid() + "/environ"));
            return Stream.of(variables.split("\0"))
                    .filter(it -> it.startsWith("DISPLAY="))
                    .findFirst()
                    .orElseThrow()
                    .substring("DISPLAY=".length());
        } catch (IOException e) {
            throw new AssertionError("The demo has ended: " + demo.output(), e);
        }
    }
}
