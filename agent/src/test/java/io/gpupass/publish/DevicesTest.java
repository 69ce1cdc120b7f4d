package io.gpupass.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.frames.SecondarySource;
import io.gpupass.options.Options;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.PublishedDevices;
import io.gpupass.publish.state.State;
import io.gpupass.timing.Raw;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DevicesTest {
    private final State state = new State(Options.parse("", Map.of()), null);
    private final PublishedDevices devices = state.devices;

    private PublishedDevice add(Raw... frames) {
        FakeSource source = new FakeSource();
        devices.add(source);
        PublishedDevice device = devices.live().get(devices.live().size() - 1);
        for (Raw raw : frames) {
            source.offer(raw);
            FeedTest.feed(state, device).poll();
        }
        return device;
    }

    @Test
    void aSecondaryDeviceGivesWayOnlyOnce() {
        class Secondary extends FakeSource implements SecondarySource {
            int asked;

            @Override
            public void giveWay() {
                asked++;
                finish();
            }
        }
        Secondary secondary = new Secondary();
        devices.add(secondary);

        assertThat(List.of(add().number, add().number)).containsExactly(1, 2);
        assertThat(secondary.asked).isOne();
    }

    @Test
    void aClosedDevicesNumberIsFreeAtOnce() {
        PublishedDevice first = add();
        assertThat(add().number).isEqualTo(2);
        first.source().finish();
        assertThat(add().number).isEqualTo(1);
        assertThat(add().number).isEqualTo(3);
    }

    @Test
    void theOldestLiveDeviceWithAFrameIsShownAndAfterAllTheLastThatHadOne() {
        assertThat(devices.shown()).isNull();
        PublishedDevice probe = add();
        assertThat(devices.shown()).isSameAs(probe);
        PublishedDevice older = add(Raw.plain(1));
        PublishedDevice newer = add(Raw.plain(1));
        assertThat(devices.shown()).isSameAs(older);
        devices.end(older, "");
        assertThat(devices.shown()).isSameAs(newer);
        devices.end(newer, "Gone.");
        devices.end(probe, "");
        assertThat(devices.shown()).isSameAs(newer);
        assertThat(newer.source()).isNull();
        assertThat(state.status(newer)).isEqualTo("Gone.");
    }

    @Test
    void aDeviceWhoseFramesWereAllDroppedStaysOnShow() {
        devices.end(add(Raw.plain(1)), "");
        devices.end(add(Raw.dropped(1)), "");
        assertThat(devices.shown().ledger.totals().report().droppedFrames()).isEqualTo(1);
    }
}
