package io.gpupass.memory;

import static io.gpupass.memory.ObjectKind.BUFFER;
import static io.gpupass.memory.ObjectKind.FRAMEBUFFER;
import static io.gpupass.memory.ObjectKind.MEMORY;
import static io.gpupass.memory.ObjectKind.TEXTURE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.model.MemoryReport;
import io.gpupass.model.MemoryReport.MemorySite;
import io.gpupass.model.MemorySample;
import io.gpupass.model.Notices;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LiveObjectsTest implements Notices {
    private static final int TEN_MINUTES = 36_000;

    private final List<String> messages = new ArrayList<>();
    private long frame;
    private LiveObjects table = new LiveObjects(this, () -> frame);
    private Handles handles = table.newHandles();
    private final ArrayDeque<Long> held = new ArrayDeque<>();
    private long lastHandle;

    @Override
    public void info(String message) {
        messages.add(message);
    }

    @Override
    public void warn(String message) {
        messages.add(message);
    }

    private void make(int count) {
        for (int i = 0; i < count; i++) {
            handles.made(TEXTURE, ++lastHandle, 1_000, false);
            held.add(lastHandle);
        }
    }

    private void free(int count) {
        for (int i = 0; i < count; i++) {
            handles.freed(TEXTURE, held.remove());
        }
    }

    /** Returns the first frame after which a stack was growing, or -1. */
    private long run(int frames, Runnable body) {
        long first = -1;
        for (int i = 0; i < frames; i++) {
            body.run();
            frame++;
            if (first < 0 && frame % 50 == 0 && table.stacks(true).stream().anyMatch(StackMemory::growing)) {
                first = frame;
            }
        }
        return first;
    }

    private StackMemory only() {
        assertThat(table.stacks(true)).hasSize(1);
        return table.stacks(true).get(0);
    }

    @Test
    void theTotalsFollowAnyOrderOfCalls() {
        Random random = new Random(1);
        Map<List<Object>, Long> expected = new HashMap<>();
        for (int i = 0; i < 20_000; i++) {
            ObjectKind kind = random.nextBoolean() ? TEXTURE : BUFFER;
            long handle = random.nextInt(500);
            long bytes = random.nextInt(1_000);
            List<Object> key = List.of(kind, handle);
            switch (random.nextInt(3)) {
                case 0 -> {
                    handles.made(kind, handle, bytes, kind == BUFFER);
                    expected.put(key, bytes);
                }
                case 1 ->
                    assertThat(handles.resized(kind, handle, bytes, 0)).isEqualTo(expected.replace(key, bytes) != null);
                default -> {
                    handles.freed(kind, handle);
                    expected.remove(key);
                }
            }
        }
        MemoryReport report = table.report();
        assertThat(report.liveObjects()).isEqualTo(expected.size());
        assertThat(report.liveBytes())
                .isEqualTo(expected.values().stream().mapToLong(Long::longValue).sum())
                .isEqualTo(
                        report.sites().stream().mapToLong(MemorySite::liveBytes).sum());
        expected.keySet().removeIf(key -> key.contains(TEXTURE));
        assertThat(report.hostBytes())
                .isEqualTo(expected.values().stream().mapToLong(Long::longValue).sum());
    }

    @Test
    void aBlockLendsItsBytesToWhatFillsIt() {
        handles.made(MEMORY, 1, 1_000, true);
        for (int buffer = 1; buffer <= 3; buffer++) {
            handles.made(BUFFER, buffer, 0, false);
            handles.placed(BUFFER, buffer, 400, MEMORY, 1);
        }
        handles.named(BUFFER, 1, "a\nb");
        handles.freed(BUFFER, 2);
        assertThat(table.report().sites())
                .extracting(MemorySite::kind, MemorySite::liveBytes, MemorySite::name)
                .containsExactly(tuple("buffer", 600L, "a b"), tuple("memory block", 400L, ""));
        assertThat(table.totals()).isEqualTo(new MemoryReport(true, 1_000, 1_000, 1_000, 3, 0, 0, List.of()));

        handles.freed(MEMORY, 1);
        handles.freed(BUFFER, 1);
        assertThat(table.totals()).isEqualTo(new MemoryReport(true, 0, 0, 1_000, 1, 0, 0, List.of()));
    }

    @Test
    void aSteadyLeakShowsAndEndsWhenItStops() {
        assertThat(run(2_000, () -> make(frame < 1_000 ? 1 : 0))).isEqualTo(600);
        assertThat(only().growing()).isFalse();
        assertThat(only().keptObjects()).isEqualTo(1_000 - LiveObjects.LOADING_FRAMES);
    }

    @Test
    void aLeakShowsAlthoughMostIsFreed() {
        long first = run(1_000, () -> {
            make(10);
            free(frame % 50 == 49 ? 450 : 0);
        });
        assertThat(first).isBetween(500L, 700L);
        assertThat(only().bytesPerFrame()).isCloseTo(1_000, within(1e-6));
    }

    @Test
    void aRareLeakWithoutBytesShows() {
        assertThat(run(TEN_MINUTES, () -> {
                    if (frame % 1_000 == 0) {
                        handles.made(FRAMEBUFFER, frame, 0, false);
                    }
                }))
                .isPositive();
    }

    @Test
    void aCacheThatFillsWithin500FramesIsNoLeakWhereverItBegins() {
        for (int start = 0; start < 100; start += 9) {
            table = new LiveObjects(this, () -> frame);
            handles = table.newHandles();
            long from = frame + start;
            assertThat(run(3_000, () -> make(frame >= from && frame < from + 499 ? 1 : 0)))
                    .isEqualTo(-1);
        }
    }

    @Test
    void aLevelThatOnlyWaversIsNoLeak() {
        Random random = new Random(2);
        assertThat(run(TEN_MINUTES, () -> {
                    int wanted = frame % 100 == 0 ? random.nextInt(50) : held.size();
                    make(Math.max(0, wanted - held.size()));
                    free(held.size() - wanted);
                }))
                .isEqualTo(-1);
    }

    @Test
    void objectsThatAreOnlyReplacedAreNeitherGrowingNorKept() {
        assertThat(run(TEN_MINUTES, () -> {
                    make(1);
                    free(held.size() > 3 ? 1 : 0);
                }))
                .isEqualTo(-1);
        handles.close();
        assertThat(only().keptObjects()).isZero();
    }

    @Test
    void whatIsLostShowsAfterTheProgramHasTidiedUp() {
        run(100, () -> make(frame % 20 == 0 ? 1 : 0));
        handles.freed(TEXTURE, held.removeLast());
        handles.close();
        assertThat(table.totals().liveObjects()).isZero();
        assertThat(only())
                .extracting(StackMemory::bytes, StackMemory::keptBytes, StackMemory::keptObjects)
                .containsExactly(5_000L, 3_000L, 3L);
    }

    @Test
    void aProgramWithoutFramesStillShowsWhatItNeverFreed() {
        make(3);
        free(1);
        handles.close();
        assertThat(only()).extracting(StackMemory::bytes, StackMemory::objects).containsExactly(2_000L, 2L);
    }

    @Test
    void samplesAreOfTheFramesEndsAndGoOnAfterADeviceHasEnded() {
        run(3, () -> {
            make(frame == 1 ? 0 : 3);
            free(frame == 1 ? 0 : 2);
        });
        table.frame();
        frame = 0;
        run(1, () -> make(1));
        assertThat(table.takeSamples())
                .containsExactly(
                        new MemorySample(1, 1_000, 0, 3_000, 1),
                        new MemorySample(3, 2_000, 0, 4_000, 2),
                        new MemorySample(4, 3_000, 0, 4_000, 3));
    }

    @Test
    void pastTheLimitOfStacksTheTotalsStayRight() {
        table = new LiveObjects(this, () -> frame, 1, 100);
        handles = table.newHandles();
        make(1);
        make(2);
        make(3);
        handles.freed(TEXTURE, lastHandle);
        assertThat(table.report().sites())
                .extracting(site -> site.site().equals("<other>"), MemorySite::liveBytes)
                .containsExactly(tuple(true, 4_000L), tuple(false, 1_000L));
        assertThat(messages).singleElement().asString().contains("The totals stay right.");

        make(200);
        assertThat(table.totals().liveObjects()).isEqualTo(100);
        assertThat(messages).hasSize(2).last().asString().contains("understated");
    }
}
