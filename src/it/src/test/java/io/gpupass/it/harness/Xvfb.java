package io.gpupass.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One virtual display, started on first use and stopped with the test JVM. */
final class Xvfb {
    private static @Nullable String display;

    private Xvfb() {}

    static synchronized String display() {
        if (display == null) {
            display = start();
        }
        return display;
    }

    private static String start() {
        try {
            Process server = new ProcessBuilder(
                            "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x800x24")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(server::destroy));
            String number = server.inputReader(UTF_8).readLine();
            assertThat(number).as("Xvfb's display number").isNotNull();
            return ":" + number;
        } catch (IOException e) {
            throw new AssertionError("Xvfb did not start. Run src/scripts/test, which installs it.", e);
        }
    }
}
