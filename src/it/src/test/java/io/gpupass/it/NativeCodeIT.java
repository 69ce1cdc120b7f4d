package io.gpupass.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.NativeDestroy;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Hosts that make some of their Vulkan calls without LWJGL. */
class NativeCodeIT {
    /** The layer is off because the device goes with its objects alive. */
    @ParameterizedTest
    @EnumSource(names = {"CONDA", "DIRECT"})
    void aDeviceThatWasWaitedForMayBeDestroyedUnseen(Driver driver, @TempDir Path directory) {
        Output output = Fork.host(NativeDestroy.class)
                .on(driver)
                .withoutValidation()
                .in(directory)
                .options("record=run.jfr")
                .run();

        assertThat(output.fact("survived")).isEqualTo("true");
        output.totals("destroyed").assertExactly(NativeDestroy.FRAMES, Map.of("main", 1));
    }
}
