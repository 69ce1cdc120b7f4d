package io.gpupass.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawSample;
import io.gpupass.model.DrawShare;
import io.gpupass.model.DrawSource;
import io.gpupass.options.Options;
import io.gpupass.publish.log.Log;
import io.gpupass.publish.state.PublishedDevices;
import io.gpupass.publish.state.State;
import io.gpupass.publish.state.TimingListener;
import io.gpupass.timing.Raw;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FeedTest {
    private static final DrawNode WATER = new DrawNode(1, DrawNode.ROOT, DrawNode.Kind.TAG, "water");

    private static final class SamplingSource extends FakeSource implements DrawSource.Owner, DrawSource {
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

    @Test
    void theLastSweepIsHandedOnAfterAFault() {
        List<DrawShare> heard = new ArrayList<>();
        TimingListener listener = new TimingListener() {
            @Override
            public void drawShares(int device, List<DrawShare> shares) {
                heard.addAll(shares);
            }
        };
        SamplingSource source = new SamplingSource();
        PublishedDevices devices = new State(new Log(null, null, fault -> {})).devices();
        devices.add(source);
        Feed feed = new Feed(
                devices.live().get(0), source, Options.parse("", Map.of()), (from, to) -> 0, List.of(listener));
        source.offer(Raw.plain(1).draw(WATER.id(), DrawSample.turn(1, 0, 2), 10_000_000, 10_300_000));
        source.offer(Raw.plain(2));

        feed.abandon();

        assertThat(heard)
                .filteredOn(share -> share.node() == WATER.id())
                .extracting(DrawShare::ns)
                .containsExactly(600_000L);
    }
}
