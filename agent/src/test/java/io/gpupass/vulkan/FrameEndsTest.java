package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.frames.FrameMark;
import io.gpupass.frames.Signals;
import io.gpupass.vulkan.fake.Batch;
import io.gpupass.vulkan.fake.Published;
import io.gpupass.vulkan.fake.Setup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
        host.capture.queues.presented(new long[] {swapchain}, 1, FrameMark.END, Signals.NONE);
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
        host.capture.queues.swapchainDestroyed(left);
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

    @ParameterizedTest
    @ValueSource(ints = {0, 5_000})
    void theFirstFrameKeepsAsManyTransfersAsTheSecondHasHoweverLongTheyWait(int pauseMs) {
        start("");
        upload("load", 3);
        for (int frame = 0; frame < 2; frame++) {
            host.gpu.elapseMs(pauseMs);
            upload("stream", 1);
            host.gpu.elapseMs(pauseMs);
            host.submit(queue, recorded("main", 30));
        }

        assertThat(host.frames()).containsExactly("stream=9 main=30", "stream=9 main=30");
        assertThat(host.setAside).extracting(aside -> aside.timed.passes()).containsExactly(1, 1, 1);
    }

    @Test
    void afterAResetTheFirstFrameKeepsItsTransfers() {
        start("");
        host.reporter.edges().noteReset();
        upload("input", 1);
        host.submit(queue, recorded("main", 30));
        host.submit(queue, recorded("main", 30));

        assertThat(host.frames()).containsExactly("input=9 main=30", "main=30");
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 5, 100})
    void transfersThatFillALaterFrameAreSetAsideWithTheirTimes(int uploads) {
        start("queries=8");
        host.submit(queue, recorded("main", 30));
        for (int i = 0; i < uploads; i++) {
            upload("load", 1);
            host.settle();
        }
        host.submit(queue, recorded("main", 30));

        assertThat(host.frames()).containsExactly("main=30", "main=30");
        assertThat(host.setAside).hasSize(uploads).allMatch(aside -> aside.timed.passes() == 1);
        assertWarned();
    }

    @Test
    void aPassAmongTheUploadsBeforeTheFirstPresentLosesNoneOfThem() {
        start("");
        long swapchain = host.swapchain();
        host.submit(queue, recorded("prefilter", 500));
        upload("load", 600);
        host.gpu.elapseMs(2000);
        host.submit(queue, recorded("main", 30));
        host.present(swapchain);
        assertThat(host.frames()).containsExactly("prefilter=500 main=30");
        assertThat(host.setAside).hasSize(600).allMatch(aside -> aside.timed.passes() == 1 && aside.droppedPasses == 0);
        assertWarned();
    }

    @Test
    void workThatGoesOnWithoutPresentsIsCountedAndSetAside() {
        start("");
        long swapchain = host.swapchain();
        for (int twice = 0; twice < 2; twice++) {
            draw("shown", swapchain);
            for (int i = 0; i < 100; i++) {
                host.submit(queue, recorded("hidden", 10));
                host.gpu.elapseMs(16);
                host.settle();
            }
            assertThat(host.capture.status()).contains("Presents have stopped");
            draw("hidden", swapchain);
        }
        draw("shown", swapchain);

        assertThat(host.frames()).containsExactly("shown=10", "shown=10", "shown=10");
        assertThat(host.published().get(1).raw().host().wallNs()).isZero();
        assertThat(host.setAside.stream().mapToInt(aside -> aside.droppedPasses).sum())
                .isEqualTo(202);
        assertThat(host.capture.status()).doesNotContain("Presents have stopped");
        host.capture.tick();
        assertThat(host.reporter.infos)
                .as("though the timing thread looks only now")
                .filteredOn(info -> info.startsWith("Presents have stopped"))
                .hasSize(1);
        assertWarned();
    }

    @Test
    void aFrameThatStuttersOrOnlyHasMoreWorkStaysAFrame() {
        start("");
        long swapchain = host.swapchain();
        draw("main", swapchain);
        host.gpu.elapseMs(3_000);
        draw("main", swapchain);
        host.gpu.elapseMs(3_000);
        for (int i = 0; i < 20; i++) {
            host.submit(queue, recorded("probe", 10));
        }
        draw("main", swapchain);

        assertThat(host.frames()).hasSize(3);
        assertThat(host.published()).extracting(Published::passes).containsExactly(1L, 1L, 21L);
    }

    @Test
    void slowFramesThatHaveGrownAreFramesAgainAfterTwo() {
        start("");
        long swapchain = host.swapchain();
        draw("menu", swapchain);
        for (int frame = 0; frame < 5; frame++) {
            for (int i = 0; i < 19; i++) {
                host.gpu.elapseMs(50);
                host.submit(queue, recorded("game", 10));
            }
            draw("game", swapchain);
        }

        host.settle();
        assertThat(host.published()).extracting(Published::passes).containsExactly(1L, 20L, 20L, 20L);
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
    void aSubmitJoinsTheFrameThatIsOpenWhenItReturns() {
        start("");
        long swapchain = host.swapchain();
        host.submit(queue, recorded("first", 10));
        host.submit(queue, true, () -> host.present(swapchain), Batch.of(recorded("second", 30)));
        host.present(swapchain);

        assertThat(host.frames()).containsExactly("first=10", "second=30");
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
        assertThat(host.reporter.infos).as("after a slow first frame").hasSize(1);
        for (int i = 0; i < 100; i++) {
            host.submit(queue, recorded("main", 30));
            host.settle();
            waitAndTick();
        }
        assertThat(host.capture.status()).startsWith("No frame end seen yet");
        assertThat(host.reporter.infos).hasSize(2).endsWith(host.capture.status());
    }

    @Test
    void aFirstFrameOfManySubmitsHasTimeToEndHoweverLongTheProgramHasLoaded() {
        start("frame=present");
        host.gpu.elapseMs(60_000);
        for (int i = 0; i < 200; i++) {
            host.submit(queue, recorded("main", 30));
        }
        waitAndTick();
        assertThat(host.reporter.infos).isEmpty();
    }

    @Test
    void aFrameEndIsMissingAfterTenSecondsOfWork() {
        start("frame=present");
        for (int i = 0; i < 1_050; i++) {
            host.submit(queue, recorded("main", 30));
            host.gpu.elapseMs(10);
            host.capture.tick();
            if (i == 900) {
                assertThat(host.reporter.infos).isEmpty();
            }
        }
        assertThat(host.reporter.infos).singleElement().asString().startsWith("No frame end seen yet");
    }

    private void waitAndTick() {
        for (int i = 0; i < 3; i++) {
            host.gpu.elapseMs(5000);
            host.capture.tick();
        }
    }

    private void upload(String label, int times) {
        for (int i = 0; i < times; i++) {
            host.submit(queue, pool.primary().begin().transfer(label, 9).end());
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
