package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.frames.Cause;
import io.gpupass.vulkan.fake.FakeQueue;
import io.gpupass.vulkan.fake.Host;
import io.gpupass.vulkan.fake.HostCommandPool;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Setup;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;

/** A host with one graphics queue and pool to start from. Its rules and numbers are checked after each test. */
abstract class Scenario {
    Host host;
    FakeQueue queue;
    HostCommandPool pool;

    void start(String options) {
        start(new Setup().options(options));
    }

    void start(Setup setup) {
        host = new Host(setup);
        queue = host.queue(Setup.GRAPHICS);
        pool = host.pool(Setup.GRAPHICS);
    }

    HostCommands recorded(String label, int ticks) {
        return pool.primary().begin().render(label, ticks).end();
    }

    void assertWarned(Cause... causes) {
        host.published();
        assertThat(host.reporter.warnings)
                .containsExactlyInAnyOrderElementsOf(Arrays.stream(causes)
                        .map(cause -> cause.message(host.setup.parsedOptions()))
                        .toList());
    }

    @AfterEach
    void destroyDeviceAndAudit() {
        host.close();
    }
}
