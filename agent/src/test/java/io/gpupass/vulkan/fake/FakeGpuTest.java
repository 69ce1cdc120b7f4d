package io.gpupass.vulkan.fake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpupass.model.PassKind;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.Readback;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Controls: each check of the simulated device is seen to fire, and alone. The test plays a careless agent. */
class FakeGpuTest {
    private final Host host = new Host(new Setup().options("stats=on"));
    private final FakeGpu gpu = host.gpu;
    private final FakeQueue queue = gpu.newQueue(Setup.GRAPHICS);
    private final long stamps = gpu.createQueryPool(QueryType.TIMESTAMP, 8);
    private final long counters = gpu.createQueryPool(QueryType.ALL_STATISTICS, 8);
    private final FakeBuffer buffer = begun(Setup.GRAPHICS, false);
    private final Readback readback = gpu.createReadback(Setup.GRAPHICS, 8);

    @Test
    void aCarefulAgentBreaksNothing() {
        gpu.resetQueries(buffer.handle, stamps, 0, 2);
        gpu.writeTimestamp(buffer.handle, true, stamps, 0);
        buffer.add(new Command.Work(PassKind.COMPUTE, 42));
        gpu.writeTimestamp(buffer.handle, false, stamps, 1);
        submitWithCopy(2);
        assertThat(readback.isDone()).isFalse();
        gpu.runAll();
        assertThat(readback.isDone()).isTrue();
        assertThat(readback.word(1) - readback.word(0)).isEqualTo(42);
        assertThat(gpu.broken).isEmpty();
    }

    @Test
    void commandAfterTheEnd() {
        buffer.end();
        gpu.resetQueries(buffer.handle, stamps, 0, 1);
        assertBroke(Rule.RECORD_ONLY_WHILE_RECORDING);
    }

    @Test
    void stampOnATransferFamilyOrInAProtectedBuffer() {
        gpu.writeTimestamp(begun(Setup.TRANSFER, false).handle, true, stamps, 0);
        assertBroke(Rule.INJECT_NOTHING_HERE);
        gpu.writeTimestamp(begun(Setup.GRAPHICS, true).handle, true, stamps, 0);
        assertBroke(Rule.INJECT_NOTHING_HERE);
        gpu.usePerformanceQueries();
        gpu.writeTimestamp(buffer.handle, true, stamps, 0);
        assertBroke(Rule.INJECT_NOTHING_HERE);
    }

    @Test
    void resetInAPass() {
        buffer.add(new Command.BeginPass(true, false, false, false));
        gpu.resetQueries(buffer.handle, stamps, 0, 1);
        assertBroke(Rule.NO_RESET_IN_PASS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void stampInAPassOfSecondariesOrViews(boolean multiview) {
        buffer.add(new Command.BeginPass(multiview, multiview, false, false));
        gpu.writeTimestamp(buffer.handle, true, stamps, 0);
        assertBroke(Rule.NO_STAMP_IN_THIS_PASS);
    }

    @Test
    void resetBetweenSuspendAndResumeInAnotherBuffer() {
        buffer.add(new Command.BeginPass(true, false, true, false));
        buffer.add(new Command.EndPass());
        FakeBuffer next = begun(Setup.GRAPHICS, false);
        gpu.resetQueries(next.handle, stamps, 0, 1);
        queue.submit(submission(buffer, next), 1);
        assertBroke(Rule.NOTHING_IN_OR_BETWEEN_SUSPENDED_PASSES);
    }

    @Test
    void secondWriteAfterOneReset() {
        gpu.resetQueries(buffer.handle, stamps, 0, 1);
        gpu.writeTimestamp(buffer.handle, true, stamps, 0);
        gpu.writeTimestamp(buffer.handle, true, stamps, 0);
        queue.submit(submission(buffer), 1);
        gpu.runAll();
        assertBroke(Rule.RESET_BEFORE_WRITE);
    }

    @Test
    void queryPastThePool() {
        gpu.writeTimestamp(buffer.handle, true, stamps, 8);
        assertBroke(Rule.QUERY_IN_RANGE);
    }

    @Test
    void queryInTwoLiveRecordings() {
        gpu.resetQueries(buffer.handle, stamps, 0, 4);
        gpu.resetQueries(begun(Setup.GRAPHICS, false).handle, stamps, 3, 2);
        assertBroke(Rule.QUERY_LEASED_ONCE);
    }

    @Test
    void queryLeasedWhileACopyStillReadsIt() {
        submitWithCopy(1);
        gpu.resetQueries(begun(Setup.GRAPHICS, false).handle, stamps, 0, 1);
        assertBroke(Rule.QUERY_LEASED_ONCE);
    }

    @Test
    void copyOfAnUnwrittenQuery() {
        gpu.resetQueries(buffer.handle, stamps, 0, 2);
        gpu.writeTimestamp(buffer.handle, true, stamps, 0);
        submitWithCopy(2);
        gpu.runAll();
        assertBroke(Rule.NO_COPY_OF_UNWRITTEN_QUERY);
    }

    @Test
    void hostQueryUnderOurs() {
        gpu.beginQuery(buffer.handle, counters, 0);
        buffer.add(new Command.HostQuery(true));
        assertBroke(Rule.ONE_STATISTICS_QUERY_ACTIVE);
    }

    @Test
    void statisticsQueryThatOutlivesItsScope() {
        gpu.beginQuery(buffer.handle, counters, 0);
        buffer.add(new Command.Execute(begun(Setup.GRAPHICS, false)));
        assertBroke(Rule.STATISTICS_QUERY_SCOPE);
        buffer.add(new Command.BeginPass(true, false, false, false));
        gpu.endQuery(buffer.handle, counters, 0);
        assertBroke(Rule.STATISTICS_QUERY_SCOPE);
        gpu.beginQuery(buffer.handle, counters, 1);
        buffer.end();
        assertBroke(Rule.STATISTICS_QUERY_SCOPE);
    }

    @Test
    void graphicsCountersOnAComputeFamily() {
        gpu.beginQuery(begun(Setup.COMPUTE, false).handle, counters, 0);
        assertBroke(Rule.STATISTICS_SUPPORTED);
    }

    @Test
    void recordingAgainOnTheWordOfAnEvent() {
        stampAndCopy();
        gpu.runAll();
        assertThat(readback.isDone()).isTrue();
        readback.begin();
        assertBroke(Rule.REUSE_ONLY_AFTER_FENCE);
    }

    @Test
    void copyThatWasNeverRecorded() {
        FakeSubmission submission = submission(buffer);
        submission.append(0, readback.commandBuffer());
        queue.submit(submission, 1);
        assertBroke(Rule.SUBMIT_ONLY_WHAT_FITS);
    }

    @Test
    void readingWithoutAsking() {
        stampAndCopy();
        gpu.runAll();
        readback.word(0);
        assertBroke(Rule.READ_ONLY_AFTER_PROOF);
    }

    @Test
    void fenceOutsideTheHostsCallAndAWaitForIt() {
        long fence = gpu.createFence();
        gpu.submitFence(queue.handle, fence);
        assertBroke(Rule.QUEUE_ONLY_INSIDE_HOST_CALL);
        gpu.awaitFence(fence, 1);
        assertBroke(Rule.WAIT_ONLY_AT_TEARDOWN);
    }

    @Test
    void destroyingEarlyAndCallingAfterwards() {
        stampAndCopy();
        gpu.destroy();
        assertBroke(Rule.DESTROY_ONLY_WHEN_COMPLETE);
        readback.isDone();
        assertBroke(Rule.NO_USE_AFTER_DESTROY);
    }

    @Test
    void leavingObjectsBehind() {
        gpu.destroyDevice(() -> {});
        assertBroke(Rule.DESTROY_EVERYTHING);
        gpu.check(false, Rule.DESTROY_EVERYTHING);
        assertThatThrownBy(host::close).hasMessageContaining("DESTROY_EVERYTHING");
    }

    @Test
    void theAuditNoticesAStaleFrameAndAnUncountedPass() {
        FakeQueue seen = host.queue(Setup.GRAPHICS);
        host.submit(
                seen,
                new HostCommandPool(host, Setup.GRAPHICS, false, true)
                        .primary()
                        .begin()
                        .render("a", 5)
                        .end());
        host.settle();
        Published frame = host.published().get(0);
        List<Executed> more = new ArrayList<>(host.executed());
        Audit.noWrongNumber(more, List.of(frame), true);
        Audit.noUncountedLoss(more, List.of(frame), List.of(), number -> 0);

        more.add(new Executed(PassKind.RENDER, false, "b", 1));
        assertThatThrownBy(() -> Audit.noWrongNumber(more, List.of(frame, frame), true))
                .hasMessageContaining("not executed");
        assertThatThrownBy(() -> Audit.noUncountedLoss(more, List.of(frame), List.of(), number -> 0))
                .hasMessageContaining("timed or counted");
    }

    private void assertBroke(Rule rule) {
        assertThat(gpu.broken).containsExactly(rule);
        gpu.broken.clear();
    }

    private FakeBuffer begun(int family, boolean isProtected) {
        FakeBuffer begun =
                new FakeBuffer(gpu, gpu.newHandle(), gpu.traits.families().get(family), isProtected);
        begun.begin(false, false);
        return begun;
    }

    private FakeSubmission submission(FakeBuffer... buffers) {
        Batch batch = new Batch();
        batch.buffers.addAll(List.of(buffers));
        return new FakeSubmission(gpu, List.of(batch));
    }

    private void stampAndCopy() {
        gpu.resetQueries(buffer.handle, stamps, 0, 1);
        gpu.writeTimestamp(buffer.handle, true, stamps, 0);
        submitWithCopy(1);
    }

    private void submitWithCopy(int queries) {
        readback.begin();
        readback.fetch(QueryType.TIMESTAMP, stamps, 0, queries, 0);
        readback.end();
        FakeSubmission submission = submission(buffer);
        submission.append(0, readback.commandBuffer());
        queue.submit(submission, 1);
    }
}
