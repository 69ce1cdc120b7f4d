package io.gpupass.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawReport;
import io.gpupass.model.DrawSample;
import io.gpupass.model.DrawSource;
import io.gpupass.model.Report;
import io.gpupass.options.Options;
import io.gpupass.publish.jfr.JfrSink;
import io.gpupass.publish.jmx.Management;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import io.gpupass.timing.Raw;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FeedTest {
    private static final DrawNode WATER = new DrawNode(1, DrawNode.ROOT, DrawNode.Kind.TAG, "water");

    private static final class SamplingSource extends FakeSource implements DrawSource {
        @Override
        public DrawSource draws() {
            return this;
        }

        @Override
        public DrawNode node(int id) {
            return WATER;
        }

        @Override
        public void spreadOver(int frames) {}
    }

    static Feed feed(State state, PublishedDevice device) {
        Options options = Options.parse("", Map.of());
        return new Feed(state, device, options, new Management(state), new JfrSink(state, null), null);
    }

    @Test
    void aBacklogKeepsItsTimedWindowsThoughTheirTimeIsUp() throws InterruptedException {
        FakeSource source = new FakeSource();
        Options options = Options.parse("interval=10ms", Map.of());
        State state = new State(options, null);
        state.devices.add(source);
        PublishedDevice device = state.devices.live().get(0);
        Feed feed = new Feed(state, device, options, new Management(state), new JfrSink(state, null), null);
        for (int frame = 1; frame <= 6; frame++) {
            Raw raw = Raw.plain(frame);
            raw.frame.endNanos = System.nanoTime();
            source.offer(raw);
            if (frame == 1) {
                feed.poll();
            }
            Thread.sleep(11);
        }

        feed.poll();

        Report last = device.ledger.lastWindow().report();
        assertThat(last.frame()).isEqualTo(6);
        assertThat(last.frames()).isOne();
    }

    @Test
    void theLastSweepIsHandedOnAfterAFault() {
        SamplingSource source = new SamplingSource();
        State state = new State(Options.parse("", Map.of()), null);
        state.devices.add(source);
        PublishedDevice device = state.devices.live().get(0);
        Feed feed = feed(state, device);
        source.offer(Raw.plain(1).draw(WATER.id(), DrawSample.turn(1, 0, 2), 10_000_000, 10_300_000));
        source.offer(Raw.plain(2));

        feed.abandon();

        assertThat(device.ledger.wholeRun.draws().report().passes().get(0).entries())
                .filteredOn("label", "water")
                .extracting(DrawReport.Entry::totalMs)
                .containsExactly(0.6);
    }
}
