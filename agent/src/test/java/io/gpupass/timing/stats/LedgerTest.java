package io.gpupass.timing.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.gpupass.model.Calls;
import io.gpupass.model.Frame;
import io.gpupass.model.FrameReport;
import io.gpupass.model.HostTimes;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Report;
import io.gpupass.timing.FakeNames;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a reader of the MXBean gets, and what it never has to do or wait for. */
class LedgerTest {
    private final FakeNames names = new FakeNames();

    private static Frame frame(long number, int name, long ns) {
        Pass pass = new Pass(
                name,
                PassKind.RENDER,
                0,
                0,
                ns,
                ns,
                0,
                null,
                List.of(new Pass.Part(name + 1, 0, ns)),
                List.of(),
                0,
                0,
                0);
        return new Frame(number, ns, 0, 0, List.of(pass), List.of(), HostTimes.NONE, Calls.NONE);
    }

    private static void add(Ledger ledger, Frame frame) {
        ledger.add(frame, 0, nanos -> null);
        ledger.publish();
    }

    /** A reader that asked the directory, or took a lock that the timing thread holds, would hang here. */
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aReaderIsAnsweredWhileTheTimingThreadIsStuckInWorkingOutAName() throws Exception {
        Semaphore stuck = new Semaphore(0);
        CompletableFuture<Void> released = new CompletableFuture<>();
        Ledger ledger = new Ledger(
                "gpu",
                "vulkan",
                1,
                new NameDirectory() {
                    @Override
                    public int version() {
                        return names.version();
                    }

                    @Override
                    public NameInfo label(int id) {
                        if (names.version() > 0) {
                            stuck.release();
                            released.join();
                        }
                        return names.label(id);
                    }
                },
                null);
        add(ledger, frame(1, 0, 1_000));
        names.name(0, "shadow");
        Thread timing = new Thread(() -> add(ledger, frame(2, 0, 1_000)));
        timing.setDaemon(true);
        timing.start();
        stuck.acquire();

        assertThat(List.of(ledger.totals().report(), ledger.currentReport(), ledger.wholeRun.report()))
                .flatMap(Report::entries)
                .extracting(Report.Entry::label)
                .containsExactly("L0", "L0", "L0");
        assertThat(ledger.smoothed().entries().get(0).label()).isEqualTo("L0");
        assertThat(ledger.history.since(0)).containsExactly(ledger.history.last());
        ledger.reset(1);

        released.complete(null);
        timing.join();
        assertThat(ledger.totals().report().frames()).isZero();
        assertThat(ledger.wholeRun.report().frames()).isEqualTo(2);
        assertThat(ledger.history.last().passes().get(0).label()).isEqualTo("shadow");
    }

    @Test
    void eachFrameIsThereOncePublishedAndReadingChangesNothing() {
        Ledger ledger = new Ledger("gpu", "vulkan", 1, names, null);
        Tally plain = new Tally(names);
        Random random = new Random(1);
        for (long number = 1; number <= 1_200; number++) {
            Frame frame = frame(number, random.nextInt(3), 1_000 + random.nextInt(100));
            add(ledger, frame);
            plain.add(frame);
            assertThat(ledger.totals().report()).isEqualTo(plain.report("gpu", "vulkan", 1, number));
            assertThat(ledger.history.last().frame()).isEqualTo(number);
        }
        assertThat(ledger.currentReport()).isEqualTo(ledger.totals().report());
    }

    @Test
    void aResetEmptiesTheTotalsAtOnceAndCutsTheFrameThatWasOpen() {
        Ledger ledger = new Ledger("gpu", "vulkan", 1, names, null);
        add(ledger, frame(1, 0, 1_000_000));
        ledger.add(frame(2, 0, 1_000_000), 20, nanos -> null);
        ledger.reset(100);
        assertThat(ledger.totals().report().frames()).isZero();

        ledger.add(frame(3, 0, 1_000_000), 30, nanos -> null);
        ledger.addDropped(4, 99);
        ledger.add(frame(5, 0, 9_000_000), 99, nanos -> frame(5, 2, nanos * 20_000));
        ledger.addDropped(6, 100);
        ledger.add(frame(7, 0, 4_000_000), 100, nanos -> null);
        ledger.publish();
        assertThat(List.of(ledger.totals().report(), ledger.wholeRun.report()))
                .extracting(Report::frame, Report::frames, Report::droppedFrames, Report::spanMs)
                .containsExactly(tuple(7L, 2L, 1L, 6.0), tuple(7L, 5L, 2L, 16.0));
    }

    @Test
    void aCallThatFindsTheHeapFullHasNoEffect() {
        Ledger ledger = new Ledger("gpu", "vulkan", 1, names, null);
        ledger.add(frame(1, 0, 1_000), 0, nanos -> null);
        names.failOnce();
        assertThatThrownBy(() -> add(ledger, frame(2, 5, 1_000))).isInstanceOf(OutOfMemoryError.class);
        names.name(0, "shadow").failOnce();
        assertThatThrownBy(() -> ledger.closeWindow(2)).isInstanceOf(OutOfMemoryError.class);

        assertThat(List.of(ledger.closeWindow(2).report(), ledger.totals().report()))
                .flatMap(Report::entries)
                .extracting(Report.Entry::label, Report.Entry::passes)
                .containsExactly(tuple("shadow", 1L), tuple("shadow", 1L));
    }

    @Test
    void aReaderNeverSeesHalfAFrameOrAFrameWithoutItsName() {
        Ledger ledger = new Ledger("gpu", "vulkan", 1, names, null);
        CompletableFuture<Void> timing = CompletableFuture.runAsync(() -> {
            for (int number = 1; number <= 20_000; number++) {
                add(ledger, frame(number, number / 100, 1_000_000));
            }
        });
        do {
            Report totals = ledger.totals().report();
            assertThat(totals.entries().stream().mapToLong(Report.Entry::passes).sum())
                    .isEqualTo(totals.frames())
                    .isEqualTo(totals.frame());
            assertThat(ledger.history.since(0)).extracting(FrameReport::frame).isSorted();
            assertThat(ledger.smoothed().entries()).hasSizeLessThan(2);
        } while (!timing.isDone());
        timing.join();
    }
}
