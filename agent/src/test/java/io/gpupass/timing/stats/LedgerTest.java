package io.gpupass.timing.stats;

import static org.assertj.core.api.Assertions.assertThat;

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
        Pass pass = new Pass(name, PassKind.RENDER, 0, 0, ns, ns, 0, null, List.of(new Pass.Part(name + 1, 0, ns)));
        return new Frame(number, ns, 0, 0, List.of(pass), List.of(), HostTimes.NONE);
    }

    private static void add(Ledger ledger, Frame frame) {
        ledger.addToTotals(frame.number(), frame, 0);
        ledger.addToWindow(frame.number(), frame, 0);
    }

    /** A reader that asked the directory, or took a lock that the timing thread holds, would hang here. */
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aReaderIsAnsweredWhileTheTimingThreadIsStuckInWorkingOutAName() throws Exception {
        Semaphore stuck = new Semaphore(0);
        CompletableFuture<Void> released = new CompletableFuture<>();
        Ledger ledger = new Ledger("gpu", "vulkan", 1, new NameDirectory() {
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
        });
        add(ledger, frame(1, 0, 1_000));
        names.name(0, "shadow");
        Thread timing = new Thread(() -> add(ledger, frame(2, 0, 1_000)));
        timing.setDaemon(true);
        timing.start();
        stuck.acquire();

        assertThat(List.of(ledger.totals(), ledger.currentReport(), ledger.wholeRun()))
                .flatMap(Report::entries)
                .extracting(Report.Entry::label)
                .containsExactly("L0", "L0", "L0");
        assertThat(ledger.smoothed().entries().get(0).label()).isEqualTo("L0");
        assertThat(ledger.framesSince(0)).containsExactly(ledger.lastFrame());
        ledger.reset(0);

        released.complete(null);
        timing.join();
        assertThat(ledger.totals().frames()).isEqualTo(1);
        assertThat(ledger.lastFrame().passes().get(0).label()).isEqualTo("shadow");
    }

    @Test
    void eachFrameIsThereAtOnceAndReadingChangesNothing() {
        Ledger ledger = new Ledger("gpu", "vulkan", 1, names);
        Tally plain = new Tally(names);
        Random random = new Random(1);
        for (long number = 1; number <= 1_200; number++) {
            Frame frame = frame(number, random.nextInt(3), 1_000 + random.nextInt(100));
            add(ledger, frame);
            plain.add(frame);
            assertThat(ledger.totals()).isEqualTo(plain.report("gpu", "vulkan", 1, number));
            assertThat(ledger.lastFrame().frame()).isEqualTo(number);
        }
        assertThat(ledger.currentReport()).isEqualTo(ledger.totals());
    }

    @Test
    void aReaderNeverSeesHalfAFrameOrAFrameWithoutItsName() {
        Ledger ledger = new Ledger("gpu", "vulkan", 1, names);
        CompletableFuture<Void> timing = CompletableFuture.runAsync(() -> {
            for (int number = 1; number <= 20_000; number++) {
                add(ledger, frame(number, number / 100, 1_000_000));
            }
        });
        do {
            Report totals = ledger.totals();
            assertThat(totals.entries().stream().mapToLong(Report.Entry::passes).sum())
                    .isEqualTo(totals.frames())
                    .isEqualTo(totals.frame());
            assertThat(ledger.framesSince(0)).extracting(FrameReport::frame).isSorted();
            assertThat(ledger.smoothed().entries()).hasSizeLessThan(2);
        } while (!timing.isDone());
        timing.join();
    }
}
