package io.gpupass.publish.state;

import io.gpupass.frames.FrameSource;
import io.gpupass.frames.SecondarySource;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Numbers the devices, and chooses the one that the main MXBean shows. Any thread may call. */
public final class PublishedDevices implements LongSupplier {
    private final List<PublishedDevice> live = new CopyOnWriteArrayList<>();
    private volatile FrameSource[] sources = {};
    private volatile @Nullable PublishedDevice last;

    /** Gives the device the lowest free number, so that a program with one device at a time always has device 1. */
    public synchronized void add(FrameSource source) {
        boolean secondary = source instanceof SecondarySource;
        BitSet taken = new BitSet();
        for (PublishedDevice device : live) {
            FrameSource other = device.source();
            // A closed device must be left alone: its context may be locked by a thread that waits to add the next.
            if (other == null || other.closed()) {
                continue;
            }
            if (other instanceof SecondarySource yielding && device.number == 1 && !secondary) {
                yielding.giveWay();
            } else {
                taken.set(device.number);
                taken.set(1, taken.get(1) || (secondary && !(other instanceof SecondarySource)));
            }
        }
        live.add(new PublishedDevice(taken.nextClearBit(1), source));
        listSources();
    }

    /** Oldest first. Iterating sees a snapshot. */
    public List<PublishedDevice> live() {
        return live;
    }

    /** Returns the live devices' sources as an array, which a host thread can walk without allocating. */
    public FrameSource[] sources() {
        return sources;
    }

    private void listSources() {
        FrameSource[] listed = new FrameSource[live.size()];
        for (int i = 0; i < listed.length; i++) {
            listed[i] = live.get(i).source();
        }
        sources = listed;
    }

    /** Returns how many frames the live device with the most has ended, which is the clock of the table of memory. */
    @Override
    public long getAsLong() {
        long most = 0;
        for (FrameSource source : sources) {
            most = Math.max(most, source.framesEnded());
        }
        return most;
    }

    public boolean everHadOne() {
        return !live.isEmpty() || last != null;
    }

    public synchronized void end(PublishedDevice device, String status) {
        PublishedDevice before = last;
        // A device that was only created to ask about it must not hide the numbers of one that rendered.
        if (before == null || !device.ledger.isBlank() || before.ledger.isBlank()) {
            last = device;
        }
        live.remove(device);
        listSources();
        device.end(status);
    }

    /**
     * Returns the oldest live device that has timed a frame, or else the oldest live one, or else the last that ended.
     * A secondary device is shown only while no other has timed a frame.
     */
    public @Nullable PublishedDevice shown() {
        PublishedDevice best = null;
        for (PublishedDevice device : live) {
            best = best == null || rank(device) > rank(best) ? device : best;
        }
        return best != null ? best : last;
    }

    private static int rank(PublishedDevice device) {
        return !device.ledger.hasFrames() ? 0 : device.source() instanceof SecondarySource ? 1 : 2;
    }
}
