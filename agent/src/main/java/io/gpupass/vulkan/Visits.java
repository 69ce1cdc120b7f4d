package io.gpupass.vulkan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The latest run of a simultaneous-use recording on each queue: it may be pending on all of them at once. */
final class Visits {
    private final List<QueueState> lanes = new ArrayList<>(0);
    private long[] serials = new long[0];

    int size() {
        return lanes.size();
    }

    QueueState lane(int index) {
        return lanes.get(index);
    }

    /** A serial beyond the queue's own is that of a submit that failed. */
    boolean mayBePending(int index) {
        QueueState lane = lanes.get(index);
        return lane.completedSerial < Math.min(serials[index], lane.serial);
    }

    void add(QueueState lane) {
        if (!lanes.contains(lane)) {
            lanes.add(lane);
            serials = serials.length < lanes.size() ? Arrays.copyOf(serials, lanes.size()) : serials;
        }
        serials[lanes.indexOf(lane)] = lane.serial;
    }

    void clear() {
        lanes.clear();
    }
}
