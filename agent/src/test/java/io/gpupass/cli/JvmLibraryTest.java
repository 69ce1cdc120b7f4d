package io.gpupass.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Linux has the same {@code lsof} as macOS, where the command uses it. */
class JvmLibraryTest {
    @Test
    void aProcessThatOnlyHasTheLibraryOpenIsNoJvm() throws IOException, InterruptedException {
        Path library = Path.of(System.getProperty("java.home"), "lib", "server", "libjvm.so");
        Process reader = new ProcessBuilder("sleep", "60")
                .redirectInput(library.toFile())
                .start();
        try {
            // Any process is refused while it may still be starting.
            Thread.sleep(2_500);

            assertThat(JvmLibrary.isLoadedBy(reader.toHandle())).isFalse();
            assertThat(JvmLibrary.isLoadedBy(ProcessHandle.current())).isTrue();
        } finally {
            reader.destroy();
        }
    }
}
