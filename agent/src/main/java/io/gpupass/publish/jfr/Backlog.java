package io.gpupass.publish.jfr;

import io.gpupass.model.Frame;
import io.gpupass.model.HeapBudget;
import io.gpupass.model.Hitch;
import io.gpupass.model.draws.DrawShare;
import io.gpupass.timing.apart.AsideShare;
import java.util.ArrayList;
import java.util.List;

/** What the timing thread has handed over and the writer has not yet taken. Adding never waits for the writer. */
final class Backlog {
    /**
     * This takes about 16 MB when full. It is two seconds of 30 passes at 4,000 frames a second, which outlasts JFR's
     * start.
     */
    static final int MAX_PASSES = HeapBudget.fit(1 << 18);

    /** A frame's own objects are about as large as this many passes. */
    private static final int FRAME_WEIGHT = 3;

    sealed interface Item {
        DeviceEvents device();
    }

    record Timed(DeviceEvents device, Frame frame, GpuClock.Placement placement) implements Item {}

    record Hitched(DeviceEvents device, Hitch hitch) implements Item {}

    record Sampled(DeviceEvents device, List<DrawShare> shares) implements Item {}

    record SetAside(DeviceEvents device, List<AsideShare> shares) implements Item {}

    record Ended(DeviceEvents device) implements Item {}

    private List<Item> items = new ArrayList<>();
    private int weight;
    private boolean closed;

    /** False when there is no room. The end of a device always has room. */
    synchronized boolean offer(Item item) {
        int more = weightOf(item);
        if (closed || (weight + more > MAX_PASSES && !(item instanceof Ended))) {
            return false;
        }
        weight += more;
        items.add(item);
        notifyAll();
        return true;
    }

    private static int weightOf(Item item) {
        if (item instanceof Timed timed) {
            return FRAME_WEIGHT + timed.frame().passes().size();
        }
        if (item instanceof Sampled sampled) {
            return sampled.shares().size();
        }
        return item instanceof SetAside aside ? 1 + aside.shares().size() : 1;
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    /** Waits for items and takes them all; empty once closed and drained. */
    synchronized List<Item> take() throws InterruptedException {
        while (items.isEmpty() && !closed) {
            wait();
        }
        List<Item> taken = items;
        items = new ArrayList<>();
        weight = 0;
        return taken;
    }
}
