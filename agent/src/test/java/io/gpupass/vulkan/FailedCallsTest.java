package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.vulkan.fake.Batch;
import io.gpupass.vulkan.fake.Failures;
import io.gpupass.vulkan.fake.FakeGpu;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Rule;
import io.gpupass.vulkan.fake.Setup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailedCallsTest extends Scenario {
    @Test
    void aFailedHostSubmitLeavesNoTrace() {
        start("queries=4");
        HostCommands opens =
                pool.primary().begin().label("outer").render("main", 30).end();
        for (int i = 0; i < 100; i++) {
            host.failToSubmit(queue, Batch.of(opens));
        }
        int objects = host.gpu.objects();
        host.submit(queue, opens);
        assertThat(host.frames()).containsExactly("outer/main=30");
        assertThat(host.gpu.objects()).isEqualTo(objects).isLessThan(50);
        assertWarned();
    }

    @Test
    void aSlotWhoseReadbackFailedIsFreed() {
        start("slots=1");
        host.submit(queue, recorded("main", 30));
        host.gpu.failures.failAfter(0, Failures.OUT_OF_MEMORY);
        host.submit(queue, recorded("main", 30));
        assertThat(host.frames()).containsExactly("DROPPED", "main=30");
        assertThat(host.reporter.warnings).singleElement().asString().contains("VK_ERROR_OUT_OF_DEVICE_MEMORY");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void framesInFlightOnALostDeviceAreDroppedUnread(boolean hostNoticesFirst) {
        start("");
        host.submit(queue, recorded("before", 30));
        host.settle();
        host.submit(queue, recorded("in flight", 30));
        host.gpu.runAll();
        host.gpu.failures.loseDevice();
        if (hostNoticesFirst) {
            host.gpu.failures.reportLoss();
            host.capture.context.health.deviceLost();
        }
        host.submit(queue, recorded("after", 30));
        assertThat(host.frames()).containsExactly("before=30", "DROPPED");
        assertThat(host.reporter.warnings).containsExactly(host.capture.status());
        assertThat(host.capture.status()).contains("device was lost");
    }

    @Test
    void objectsThatMayBeInUseAreLeftRatherThanDestroyed() {
        start(new Setup().events(false));
        host.submit(queue, recorded("main", 30));
        host.gpu.failures.failing.add(Failures.Call.WAIT_FOR_FENCE);
        host.destroyDevice();
        assertThat(host.gpu.broken.remove(Rule.DESTROY_EVERYTHING)).isTrue();
        assertThat(host.reporter.warnings).last().asString().contains("objects stay");
    }

    @Test
    void aFaultStopsEveryDeviceAndIsSaidOnce() {
        start("stats=on");
        FakeGpu second = new FakeGpu(host.setup);
        DeviceCapture other = host.api.start(second, second.traits, address -> 0);
        HostCommands open = pool.primary().begin().label("sim").dispatch(9);
        host.api.fault(new IllegalStateException("first\nline"));
        host.api.fault(new IllegalStateException("second"));

        host.submit(queue, open.endLabel().end());
        assertThat(recorded("later", 30).buffer.agentCommands() + queue.copiesSubmitted)
                .isZero();
        assertThat(host.reporter.stops).singleElement().asString().contains("IllegalStateException: first line");
        assertThat(other.status()).isEqualTo(host.capture.status()).contains("fault in the agent");
    }
}
