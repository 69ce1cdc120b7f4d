package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.model.Report;
import io.gpupass.stream.SubmitResult;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.fake.Batch;
import io.gpupass.vulkan.fake.FakeQueue;
import io.gpupass.vulkan.fake.HostCommandPool;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Published;
import io.gpupass.vulkan.fake.Setup;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeviceKindsTest extends Scenario {
    @Test
    void thirtySixBitsAt52NanosecondsWrapInTheMiddleOfAPass() {
        start(new Setup().clock(36, 52.08, (1L << 36) - 250_000));
        HostCommands commands = pool.primary()
                .begin()
                .render("shadow", 20_000)
                .render("main", 80_000)
                .end();
        for (int i = 0; i < 5; i++) {
            host.submit(queue, commands);
            host.gpu.elapseMs(6);
            host.settle();
        }
        assertThat(host.published().get(2).entries().get(1)).matches(pass -> pass.endTick() < pass.beginTick());

        Report report = Reports.windowOf(host);
        assertThat(report.frames()).isEqualTo(5);
        assertThat(report.droppedPasses() + report.droppedFrames()).isZero();
        assertThat(report.spanMs()).isCloseTo(5 * 5.208, within(1e-5));
        assertThat(report.entries()).extracting(Report.Entry::label).containsExactly("main", "shadow");
        assertThat(report.entries().get(0).totalMs()).isCloseTo(5 * 4.1664, within(1e-5));
        assertThat(host.capture.status()).contains("52.08 ns");
    }

    @Test
    void withoutTimestamps() {
        start(new Setup().clock(0, 1, 1));
        assertUntimed("Fake GPU has no timestamps");
    }

    @Test
    void aMeasurementCountsASubmitToAnUntimedQueueAsDropped() {
        start("");
        host.reporter.edges().measurementBegun();
        host.submit(
                host.queue(Setup.TRANSFER),
                host.pool(Setup.TRANSFER).primary().begin().transfer("up", 9).end());

        assertThat(unmeasured()).containsExactly(1);
    }

    @Test
    void aMeasurementCountsWorkThatCannotBeTimedAsDropped() {
        start(new Setup().direct());
        FakeQueue shared = host.gpu.newQueue(Setup.GRAPHICS);
        host.capture.queues.sharedQueueGot(shared.handle);
        HostCommandPool secret = new HostCommandPool(host, Setup.GRAPHICS, true, true);
        host.reporter.edges().measurementBegun();

        host.submit(
                host.queue(Setup.TRANSFER),
                host.pool(Setup.TRANSFER)
                        .primary()
                        .begin()
                        .transfer("reusable", 9)
                        .end());
        host.submit(queue, secret.primary().begin().render("protected", 9).end());
        HostCommands inner = secret.secondary().begin().compute("protected", 9).end();
        host.submit(queue, secret.primary().begin().execute(inner).end());
        host.submit(shared, recorded("main", 30));

        assertThat(unmeasured()).containsExactly(1, 1, 1, 1);
    }

    @Test
    void withAPeriodOfZero() {
        start(new Setup().clock(64, 0, 1));
        assertUntimed("Fake GPU has no timestamps");
    }

    @Test
    void deviceGroup() {
        start(new Setup().deviceGroup());
        assertUntimed("group of several GPUs");
    }

    @Test
    void performanceQueries() {
        start("");
        host.gpu.usePerformanceQueries();
        host.capture.hostCreatedPerformancePool();
        assertUntimed("performance queries");
    }

    @Test
    void protectedPoolsGetNothingAndOthersAreTimed() {
        start("");
        HostCommandPool secret = new HostCommandPool(host, Setup.GRAPHICS, true, true);
        host.submit(
                queue,
                secret.primary()
                        .begin()
                        .render("film", 9)
                        .piece(false, 1, true)
                        .piece(true, 1, false)
                        .end());
        assertThat(queue.copiesSubmitted).isZero();
        host.submit(queue, recorded("menu", 30));
        assertThat(host.frames()).containsExactly("menu=30");
        assertWarned(VulkanCause.PROTECTED);
    }

    @Test
    void aBatchWithDeviceMasksGetsNothingAppended() {
        start("");
        host.submit(
                queue, Batch.of(recorded("masked", 9)).withDeviceMasks().signalling(), Batch.of(recorded("main", 30)));
        assertThat(host.frames()).containsExactly("main=30 dropped=1");
        assertWarned(VulkanCause.DEVICE_MASKS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withOrWithoutEventsASteadyHostLosesNothingAndNeedsNoNewObjects(boolean events) {
        start(new Setup().events(events));
        HostCommands commands = pool.primary();
        int objects = 0;
        for (int i = 0; i < 300; i++) {
            host.submit(queue, commands.begin().render("main", 30).end());
            queue.runHostWork();
            objects = i == 50 ? host.gpu.objects() : objects;
        }
        assertThat(host.gpu.objects()).isEqualTo(objects);
        assertThat(host.frames()).hasSize(300).containsOnly("main=30");
    }

    @Test
    void theLastFramesArriveWhileTheHostIsIdle() {
        start("");
        host.submit(queue, recorded("main", 30));
        host.gpu.runAll();
        host.gpu.elapseMs(100);
        host.capture.tick();
        assertThat(host.published()).extracting(Published::text).containsExactly("main=30");
    }

    @Test
    void atExitFinishedFramesAreReadAndTheRestCounted() {
        start("");
        host.submit(queue, recorded("done", 30));
        host.gpu.runAll();
        host.submit(queue, recorded("pending", 30));
        host.capture.finish();
        host.submit(queue, recorded("afterwards", 30));
        assertThat(host.capture.closed()).isTrue();
        assertThat(host.frames()).containsExactly("done=30", "DROPPED");
        assertThat(host.reporter.warnings).singleElement().asString().contains("the GPU had not finished it");
    }

    private void assertUntimed(String reason) {
        HostCommands commands =
                pool.primary().begin().render("main", 30).compute("cull", 9).end();
        host.submit(queue, commands);
        assertThat(host.frames()).isEmpty();
        assertThat(commands.buffer.agentCommands() + host.gpu.objects()).isZero();
        assertThat(host.reporter.warnings)
                .singleElement()
                .asString()
                .contains(reason)
                .isEqualTo(host.capture.status());
    }

    /** For each submit in the stream, the passes that a measurement counts as dropped. */
    private List<Integer> unmeasured() {
        return Stream.generate(host.capture.events()::poll)
                .takeWhile(Objects::nonNull)
                .filter(SubmitResult.class::isInstance)
                .map(SubmitResult.class::cast)
                .map(submit -> submit.droppedPasses + submit.unseenBuffers)
                .toList();
    }
}
