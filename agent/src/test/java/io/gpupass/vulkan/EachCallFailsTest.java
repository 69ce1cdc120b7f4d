package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.vulkan.fake.Audit;
import io.gpupass.vulkan.fake.Failures;
import io.gpupass.vulkan.fake.FakeQueue;
import io.gpupass.vulkan.fake.Host;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Published;
import io.gpupass.vulkan.fake.Rule;
import io.gpupass.vulkan.fake.Setup;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** One program is played again and again, and each time another of the agent's calls goes wrong. */
class EachCallFailsTest {
    private static final int FRAMES = 16;

    /** How results come back, and the calls that the agent has no need of then. */
    enum Way {
        EVENTS(Failures.Call.READ_QUERIES),
        FENCES(Failures.Call.READ_QUERIES, Failures.Call.EVENT_STATUS),
        DIRECT(
                Failures.Call.CREATE_READBACK,
                Failures.Call.BEGIN_COMMANDS,
                Failures.Call.END_COMMANDS,
                Failures.Call.EVENT_STATUS,
                Failures.Call.CREATE_FENCE,
                Failures.Call.SUBMIT_FENCE,
                Failures.Call.FENCE_STATUS,
                Failures.Call.WAIT_FOR_FENCE);

        @SuppressWarnings("ImmutableEnumChecker")
        final Set<Failures.Call> unused;

        Way(Failures.Call... unused) {
            this.unused = Set.of(unused);
        }

        Setup setup() {
            return this == DIRECT ? new Setup().direct() : new Setup().events(this == EVENTS);
        }
    }

    @ParameterizedTest
    @CsvSource({"EVENTS,-2", "FENCES,-2", "DIRECT,-2", "EVENTS,-4", "FENCES,-4", "DIRECT,-4"})
    void inTurn(Way way, int result) {
        Set<Failures.Call> failed = EnumSet.noneOf(Failures.Call.class);
        int calls = play(way, failures -> {}).gpu.failures.calls();
        for (int call = 0; call < calls; call++) {
            int successes = call;
            Host host = play(way, failures -> failures.failAfter(successes, result));
            host.close();
            failed.addAll(host.gpu.failures.failed);
            Audit.noWrongNumber(host.executed(), host.published(), true);
            if (result == Failures.OUT_OF_MEMORY) {
                Audit.noUncountedLoss(host.executed(), host.published(), List.of(), host::setAsideFrom);
                assertThat(host.published()).hasSize(FRAMES);
                assertThat(host.published())
                        .filteredOn(frame -> frame.passes() < 3)
                        .as("call %d", call)
                        .hasSizeLessThan(3);
            }
            assertThat(host.reporter.warnings).as("call %d", call).hasSizeLessThan(2);
            assertThat(host.published().stream().mapToLong(Published::passes).sum() == 3 * FRAMES
                            || !host.reporter.warnings.isEmpty())
                    .as("nothing is lost in silence at call %d", call)
                    .isTrue();
        }
        assertThat(EnumSet.complementOf(EnumSet.copyOf(failed))).isSubsetOf(way.unused);
    }

    @ParameterizedTest
    @EnumSource(Failures.Call.class)
    void always(Failures.Call call) {
        Host host = play(
                call == Failures.Call.READ_QUERIES ? Way.DIRECT : Way.EVENTS, failures -> failures.failing.add(call));
        if (call == Failures.Call.WAIT_FOR_FENCE) {
            // With no proof that they are idle, leaving the objects is the lesser harm.
            host.gpu.broken.remove(Rule.DESTROY_EVERYTHING);
        }
        host.close();
        assertThat(host.gpu.failures.failed).containsExactly(call);
        assertThat(host.published()).hasSize(FRAMES);
        Audit.noUncountedLoss(host.executed(), host.published(), List.of(), host::setAsideFrom);
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aFaultAtEachCallInTurnStopsTimingAndHarmsNothing(Way way) {
        int atStart = new Host(way.setup()).gpu.failures.entries();
        int entries = play(way, failures -> {}).gpu.failures.entries() - atStart;
        for (int entry = 0; entry < entries; entry++) {
            int successes = entry;
            Host host = play(way, failures -> failures.faultAfter(successes));
            if (host.reporter.warnings.stream().anyMatch(warning -> warning.contains("objects stay"))) {
                host.gpu.broken.remove(Rule.DESTROY_EVERYTHING);
            }
            assertThat(host.gpu.broken).as("fault at %d", entry).isEmpty();
            assertThat(host.reporter.stops).hasSize(1);
            host.close();
        }
    }

    private static Host play(Way way, Consumer<Failures> plan) {
        Host host = new Host(way.setup().options("stats=on"));
        plan.accept(host.gpu.failures);
        long swapchain = host.swapchain();
        FakeQueue graphics = host.queue(Setup.GRAPHICS);
        FakeQueue compute = host.queue(Setup.COMPUTE);
        HostCommands draws = host.pool(Setup.GRAPHICS).primary();
        HostCommands dispatches = host.pool(Setup.COMPUTE).primary();
        for (int frame = 1; frame <= FRAMES && !host.gpu.failures.isLost(); frame++) {
            host.submit(compute, dispatches.begin().compute("cull", frame).end());
            host.submit(
                    graphics,
                    draws.begin()
                            .render("shadow", 2 * frame)
                            .render("main", 3 * frame)
                            .end());
            host.present(swapchain);
            host.gpu.queues.forEach(FakeQueue::runHostWork);
            host.hook(host.capture::readClock);
        }
        host.destroyDevice();
        return host;
    }
}
