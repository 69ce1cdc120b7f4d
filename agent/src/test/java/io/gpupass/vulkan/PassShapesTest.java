package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.fake.Batch;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Published;
import io.gpupass.vulkan.fake.Setup;
import java.util.List;
import org.junit.jupiter.api.Test;

class PassShapesTest extends Scenario {
    @Test
    void regionsAndSubpassesAreParts() {
        start("");
        HostCommands commands = pool.primary().begin().label("main").beginPass().draw(1);
        commands.label("opaque")
                .draw(10)
                .endLabel()
                .label("glass")
                .draw(20)
                .endLabel()
                .endPass()
                .endLabel();
        commands.label("deferred")
                .beginPassOfSubpasses(2)
                .draw(3)
                .nextSubpass(true)
                .draw(4)
                .endPass()
                .endLabel();
        host.submit(queue, commands.end());
        assertThat(host.frames()).containsExactly("main=31 >opaque=10 >glass=20 deferred=7 >subpass 0=3 >subpass 1=4");
    }

    @Test
    void regionsThatEndAfterTheirPassDoNotGiveItTheRegionsOfTheNext() {
        start("");
        HostCommands commands = pool.primary().begin().label("main").beginPass();
        commands.label("opaque").draw(10).endLabel();
        commands.label("glass").label("panes").draw(20).endPass().endLabel().endLabel();
        commands.beginPass()
                .label("sky")
                .draw(3)
                .endLabel()
                .label("sun")
                .draw(4)
                .endLabel();
        host.submit(queue, commands.endPass().endLabel().end());
        assertThat(host.frames()).containsExactly("main=30 >opaque=10 >glass=20 main=7 >sky=3 >sun=4");
    }

    @Test
    void partsWithoutRoomAreCountedAndTimedInTheNextRecording() {
        start("");
        HostCommands commands = pool.primary();
        for (int frame = 0; frame < 2; frame++) {
            commands.begin().label("main").beginPass();
            for (int i = 0; i < 100; i++) {
                commands.label("mesh").draw(2).endLabel();
            }
            host.submit(queue, commands.endPass().endLabel().end());
            host.settle();
        }
        assertThat(host.published())
                .extracting(frame -> frame.entries().size() + frame.droppedPasses())
                .containsExactly(101, 101);
        assertThat(host.published().get(1).droppedPasses()).isZero();
        assertWarned(VulkanCause.PARTS_NO_ROOM);
    }

    @Test
    void aMultiviewPassIsTimedWhole() {
        start("");
        HostCommands commands = pool.primary().begin().label("eyes").beginMultiviewPass();
        commands.label("opaque")
                .draw(10)
                .endLabel()
                .label("glass")
                .draw(20)
                .endLabel()
                .endPass()
                .endLabel();
        host.submit(queue, commands.end());
        assertThat(host.frames()).containsExactly("eyes=30");
        assertWarned(VulkanCause.PARTS_FORBIDDEN);
    }

    @Test
    void onLavapipeTheQueriesOfFurtherViewsBelongToNoOtherBuffer() {
        start(new Setup().lavapipe());
        List<HostCommands> buffers = List.of(pool.primary(), pool.primary());
        // Only a buffer's later recordings get no more queries than it needs.
        for (int round = 0; round < 3; round++) {
            buffers.forEach(commands ->
                    commands.begin().beginMultiviewPass().draw(10).endPass().end());
        }

        int[] ends = buffers.stream()
                .mapToInt(commands -> commands.buffer.stamps().get(1).query())
                .sorted()
                .toArray();
        int laterBegin = ends[1] - 1;
        assertThat(laterBegin - ends[0]).isGreaterThan(5);
    }

    @Test
    void aPassSuspendedAcrossThreeBuffersIsOne() {
        start("");
        host.submit(
                queue,
                pool.primary().begin().label("main").piece(false, 100, true).end(),
                pool.primary().begin().piece(true, 100, true).end(),
                pool.primary()
                        .begin()
                        .piece(true, 100, false)
                        .endLabel()
                        .render("ui", 9)
                        .end());
        // The simulated queue spends seven ticks between two buffers.
        assertThat(host.frames()).containsExactly("main=314 ui=9");
    }

    @Test
    void aSuspendedPassWhoseEndIsUntimedIsCounted() {
        start("");
        HostCommands head = pool.primary()
                .begin()
                .render("shadow", 9)
                .label("main")
                .piece(false, 100, true)
                .end();
        host.reporter.enabled = false;
        HostCommands tail =
                pool.primary().beginOneTime().piece(true, 100, false).endLabel().end();
        host.reporter.enabled = true;
        host.submit(queue, head, tail);
        assertThat(host.frames()).containsExactly("shadow=9 dropped=1");
        assertWarned(VulkanCause.SPLIT_PASS);
    }

    @Test
    void aSubmitThatFailsHasNoDropToExplain() {
        start("");
        HostCommands twice =
                pool.primary().beginSimultaneous().compute("blur", 9).end();
        host.failToSubmit(queue, Batch.of(twice, twice));
        host.submit(queue, twice);
        assertThat(host.frames()).containsExactly("blur=9");
        assertWarned();
    }

    @Test
    void aBufferListedTwiceInABatchHasItsEarlierRunCounted() {
        start("");
        HostCommands twice =
                pool.primary().beginSimultaneous().compute("blur", 9).end();
        host.submit(queue, twice, twice);
        assertThat(host.frames()).containsExactly("blur=9 dropped=1");
        assertWarned(VulkanCause.RUN_TWICE);
    }

    @Test
    void aSecondaryIsTimedUnlessItIsForSimultaneousUse() {
        start("");
        HostCommands plain = pool.secondary().begin().compute("blur", 9).end();
        HostCommands shared =
                pool.secondary().beginSimultaneous().compute("shared", 9).end();
        host.submit(
                queue,
                pool.primary()
                        .begin()
                        .label("post")
                        .execute(plain)
                        .execute(shared)
                        .endLabel()
                        .end());
        assertThat(host.frames()).containsExactly("post/blur=9 dropped=1");
        assertWarned(VulkanCause.SHARED_SECONDARY);
    }

    @Test
    void statisticsOnAComputeOnlyFamilyCountInvocationsAlone() {
        start("stats=on");
        host.submit(queue, recorded("main", 10));
        host.submit(
                host.queue(Setup.COMPUTE),
                host.pool(Setup.COMPUTE)
                        .primary()
                        .begin()
                        .compute("a", 10)
                        .compute("b", 20)
                        .end());
        assertThat(statistics())
                .containsExactly(
                        List.of(10L, 20L, 30L, 40L, 50L), List.of(0L, 0L, 0L, 0L, 50L), List.of(0L, 0L, 0L, 0L, 100L));
        assertWarned();
    }

    @Test
    void statisticsGiveWayToTheHostsOwnEvenInTheMiddleOfAPass() {
        start("stats=on");
        HostCommands commands = pool.primary()
                .begin()
                .label("sim")
                .dispatch(10)
                .beginHostStatistics()
                .dispatch(10);
        host.submit(
                queue,
                commands.endLabel().render("main", 30).endHostStatistics().end());
        assertThat(host.frames()).containsExactly("sim=20 main=30");
        assertThat(statistics()).containsExactly(List.of(), List.of());
        assertWarned(VulkanCause.HOST_STATISTICS);
    }

    @Test
    void withoutTheStatisticsFeatureTimingGoesOn() {
        start(new Setup().options("stats=on").withoutStatisticsFeature());
        host.submit(queue, recorded("main", 30));
        assertThat(host.frames()).containsExactly("main=30");
        assertWarned(VulkanCause.NO_STATISTICS);
    }

    @Test
    void beginsThatThrowAreNoPassesAndUseUpNoOneElsesQueries() {
        start("stats=on");
        HostCommands commands = pool.primary().begin().label("broken");
        for (int i = 0; i < 25; i++) {
            commands.beginPassThatThrows();
        }
        commands.endLabel();
        for (int i = 0; i < 15; i++) {
            commands.compute("sim", 10);
        }
        host.submit(queue, commands.end());
        assertThat(statistics()).hasSize(15).containsOnly(List.of(10L, 20L, 30L, 40L, 50L));
        assertWarned();
    }

    private List<List<Long>> statistics() {
        host.settle();
        return host.published().stream()
                .flatMap(frame -> frame.entries().stream())
                .map(Published.Entry::statistics)
                .toList();
    }
}
