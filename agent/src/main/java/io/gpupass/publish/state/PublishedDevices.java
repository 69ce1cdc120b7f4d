package io.gpupass.publish.state;

import io.gpupass.frames.FrameSource;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Numbers the devices, and chooses the one that the main MXBean shows. Any thread may call. */
public final class PublishedDevices {
    private final List<PublishedDevice> live = new CopyOnWriteArrayList<>();
    private volatile @Nullable PublishedDevice last;
    private volatile boolean any;

    /** Gives the device the lowest free number, so that a program with one device at a time always has device 1. */
    public synchronized void add(FrameSource source) {
        BitSet taken = new BitSet();
        for (PublishedDevice device : live) {
            FrameSource other = device.source();
            if (other != null && !other.closed()) {
                taken.set(device.number());
            }
        }
        live.add(new PublishedDevice(taken.nextClearBit(1), source));
        any = true;
    }

    /** Oldest first. Iterating sees a snapshot. */
    public List<PublishedDevice> live() {
        return live;
    }

    public boolean everHadOne() {
        return any;
    }

    public synchronized void end(PublishedDevice device, String status) {
        PublishedDevice before = last;
        // A device that was only created to ask about it must not hide the numbers of one that rendered.
        if (before == null || !device.ledger().isBlank() || before.ledger().isBlank()) {
            last = device;
        }
        live.remove(device);
        device.end(status);
    }

    /** Returns the oldest live device that has timed a frame, or else the oldest live one, or else the last that ended. */
    public @Nullable PublishedDevice shown() {
        PublishedDevice oldest = null;
        for (PublishedDevice device : live) {
            if (device.ledger().hasFrames()) {
                return device;
            }
            oldest = oldest == null ? device : oldest;
        }
        return oldest != null ? oldest : last;
    }
}
