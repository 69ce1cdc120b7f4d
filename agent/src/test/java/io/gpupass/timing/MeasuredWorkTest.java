package io.gpupass.timing;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.DrawSample;
import io.gpupass.stream.SubmitResult;
import java.util.List;
import org.junit.jupiter.api.Test;

class MeasuredWorkTest {
    private final MeasuredWork work = new MeasuredWork(new DeviceInfo("fake", "", 1, false), new FakeNames());

    @Test
    void samplesOfDrawsDoNotSplitAFrame() {
        submit(20, 1_000);
        assertThat(work.finish().frames()).isOne();
    }

    @Test
    void aFrameOfTooManyPassesCountsAsSeveral() {
        submit(16_385, 0);
        assertThat(work.finish().frames()).isEqualTo(2);
    }

    @Test
    void aLongJobCountsWhicheverOfItsSubmitsArrivesFirst() {
        long second = 1_000_000_000;
        SubmitResult job = Raw.read(1).pass(0, second, 4 * second).harvestedAfterMs(3_000).submit;
        SubmitResult quick = Raw.read(2).on(1, 64).pass(1, second, second + 1_000).submit;
        quick.submitNanos = 29 * second / 10;
        quick.harvestNanos = quick.submitNanos + 2_000;
        SubmitResult neverRead = Raw.dropped(3).submit;
        List.of(quick, job, neverRead).forEach(work::add);

        assertThat(work.finish().report("fake", "vulkan", 1, 1).spanMs()).isEqualTo(3_000);
    }

    private void submit(int passes, int drawsOfEach) {
        for (int i = 1; i <= passes; i++) {
            long begin = i * 10_000L;
            Raw submit = Raw.read(0).pass(0, begin, begin + 5_000);
            for (int draw = 0; draw < drawsOfEach; draw++) {
                submit.draw(1, DrawSample.EVERY_FRAME, begin + draw, begin + draw + 1);
            }
            work.add(submit.submit);
        }
    }
}
