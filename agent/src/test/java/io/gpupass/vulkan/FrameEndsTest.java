package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.frames.FrameMark;
import io.gpupass.frames.edges.LooseResults;
import io.gpupass.vulkan.fake.Batch;
import io.gpupass.vulkan.fake.Published;
import io.gpupass.vulkan.fake.Setup;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FrameEndsTest extends Scenario {
    @Test
    void marksEndFramesEvenInsideOneSubmitAndPresentsThenDoNot() {
        start("");
        long swapchain = host.swapchain();
        host.submit(
                queue,
                marked("a", FrameMark.WITHIN),
                marked("b", FrameMark.END),
                marked("c", FrameMark.END),
                marked("d", FrameMark.NONE));
        host.present(swapchain);
        host.submit(queue, Batch.of().marked(FrameMark.END));
        host.submit(queue, recorded("e", 10));
        host.capture.queues().presented(new long[] {swapchain}, 1, FrameMark.END);
        assertThat(host.frames()).containsExactly("a=10 b=10", "c=10", "d=10", "e=10");
        assertThat(host.capture.status()).contains("VK_EXT_frame_boundary");
    }

    @Test
    void aFailedSubmitWithSeveralMarksEndsNoFrame() {
        start("");
        host.submit(queue, marked("a", FrameMark.WITHIN));
        Batch[] batches = {marked("b", FrameMark.END), marked("c", FrameMark.END)};
        host.failToSubmit(queue, batches);
        host.submit(queue, batches);
        assertThat(host.frames()).containsExactly("a=10 b=10", "c=10");
    }

    @Test
    void theOptionOverridesMarksAndPresents() {
        start("frame=submit");
        long swapchain = host.swapchain();
        host.submit(queue, marked("a", FrameMark.END), marked("b", FrameMark.END));
        host.present(swapchain);
        host.submit(queue, recorded("c", 10));
        assertThat(host.frames()).containsExactly("a=10 b=10", "c=10");
    }

    @Test
    void ofSeveralSwapchainsOneCountsAndAnotherTakesOverWhenItIsDestroyed() {
        start("");
        long left = host.swapchain();
        long right = host.swapchain();
        for (int i = 0; i < 3; i++) {
            draw("left", left);
            draw("right", right);
        }
        host.capture.queues().swapchainDestroyed(left);
        draw("right", right);
        draw("right", right);
        assertThat(host.frames())
                .containsExactly("left=10", "right=10 left=10", "right=10 left=10", "right=10 right=10", "right=10");
    }

    @Test
    void onePresentOfTwoSwapchainsIsOneFrame() {
        start("");
        long left = host.swapchain();
        long right = host.swapchain();
        draw("both", left, right);
        draw("both", right, left);
        assertThat(host.frames()).containsExactly("both=10", "both=10");
    }

    @Test
    void aWindowThatStopsPresentingDoesNotStopTheFrames() {
        start("");
        draw("minimised", host.swapchain());
        long visible = host.swapchain();
        for (int i = 0; i < 30; i++) {
            draw("visible", visible);
        }
        assertThat(host.frames()).hasSizeGreaterThan(20).endsWith("visible=10");
        assertThat(host.published().stream().mapToLong(Published::passes).sum()).isEqualTo(31);
    }

    @Test
    void transfersJoinTheNextFrameUnlessTheyWereALoadingPhase() {
        start("");
        host.submit(queue, pool.primary().begin().transfer("load", 9).end());
        host.gpu.elapseMs(5000);
        host.submit(queue, recorded("main", 30));
        host.submit(queue, pool.primary().begin().transfer("stream", 9).end());
        host.submit(queue, recorded("main", 30));
        assertThat(host.frames()).containsExactly("main=30", "stream=9 main=30");
        host.destroyDevice();
        LooseResults.Result aside = host.capture.loose().poll();
        assertThat(aside.use()).isEqualTo(LooseResults.Use.SET_ASIDE);
        assertThat(aside.raw().passes()).isOne();
        assertThat(host.capture.loose().poll()).isNull();
    }

    @Test
    void aLoadingPhaseThatOverflowsAFrameIsNoDrop() {
        start("queries=4");
        for (int i = 0; i < 5; i++) {
            host.submit(queue, pool.primary().begin().transfer("load", 9).end());
        }
        host.gpu.elapseMs(5000);
        host.submit(queue, recorded("main", 30));
        assertThat(host.frames()).containsExactly("main=30");
        assertWarned();
    }

    @Test
    void aPassAmongTheUploadsBeforeTheFirstPresentLosesNoneOfThem() {
        start("");
        long swapchain = host.swapchain();
        host.submit(queue, recorded("prefilter", 500));
        for (int i = 0; i < 600; i++) {
            host.submit(queue, pool.primary().begin().transfer("load", 9).end());
        }
        host.gpu.elapseMs(2000);
        host.submit(queue, recorded("main", 30));
        host.present(swapchain);
        assertThat(host.frames()).containsExactly("prefilter=500 main=30");
        assertThat(Stream.generate(host.capture.loose()::poll).takeWhile(Objects::nonNull))
                .hasSize(600)
                .allMatch(aside -> aside.raw().passes() == 1 && aside.raw().droppedPasses == 0);
        assertWarned();
    }

    @Test
    void aPassLongBeforeTheFirstPresentIsSetAsideAndDoesNotStretchTheFirstFrame() {
        start("");
        long swapchain = host.swapchain();
        host.submit(queue, recorded("prefilter", 500));
        host.gpu.elapseMs(12_000);
        host.submit(queue, recorded("shadow", 10));
        host.gpu.elapseMs(3);
        host.submit(queue, recorded("main", 30));
        host.present(swapchain);

        assertThat(host.frames()).containsExactly("shadow=10 main=30");
        assertThat(host.published().get(0).raw().wallNs).isEqualTo(3_000_000);
        assertThat(host.capture.loose().poll())
                .matches(aside ->
                        aside.use() == LooseResults.Use.SET_ASIDE && aside.raw().passes() == 1);
    }

    @Test
    void aFrameThatNeverEndsIsNotBlamedOnTheQueries() {
        start("frame=present,queries=4");
        for (int i = 0; i < 5; i++) {
            host.submit(queue, recorded("main", 30));
        }
        host.destroyDevice();
        assertThat(host.reporter.infos).singleElement().asString().startsWith("No frame end seen yet");
        assertWarned();
    }

    @Test
    void workThatIsInTheDriverIsNotTakenForLoading() {
        start("");
        long swapchain = host.swapchain();
        host.submit(queue, pool.primary().begin().transfer("stream", 9).end());
        Runnable slowly = () -> {
            host.gpu.elapseMs(5000);
            host.present(swapchain);
        };
        host.submit(queue, true, slowly, Batch.of(recorded("main", 30)));
        assertThat(host.frames()).containsExactly("stream=9 main=30");
    }

    @Test
    void submitsThatAreInTheDriverAtOnceShareTheSlots() {
        start("");
        submitInsideEachOther(12);
        assertThat(host.frames()).hasSize(12).containsOnly("main=30");
        assertWarned();
    }

    private void submitInsideEachOther(int count) {
        if (count > 0) {
            host.submit(
                    host.queue(Setup.GRAPHICS),
                    true,
                    () -> submitInsideEachOther(count - 1),
                    Batch.of(recorded("main", 30)));
        }
    }

    @Test
    void eachReasonForSilenceIsSaidOnce() {
        start("frame=present");
        waitAndTick();
        assertThat(host.capture.status()).startsWith("No passes seen yet");
        host.submit(queue, recorded("main", 30));
        waitAndTick();
        assertThat(host.capture.status()).startsWith("No frame end seen yet");
        assertThat(host.reporter.infos).hasSize(2).endsWith(host.capture.status());
    }

    private void waitAndTick() {
        for (int i = 0; i < 3; i++) {
            host.gpu.elapseMs(5000);
            host.capture.tick();
        }
    }

    private Batch marked(String label, FrameMark mark) {
        return Batch.of(recorded(label, 10)).marked(mark);
    }

    private void draw(String label, long... swapchains) {
        host.submit(queue, recorded(label, 10));
        host.present(swapchains);
        host.gpu.runAll();
    }
}
