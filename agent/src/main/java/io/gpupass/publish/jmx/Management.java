package io.gpupass.publish.jmx;

import io.gpupass.model.Advisor;
import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.HeapBudget;
import io.gpupass.model.Report;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import io.gpupass.publish.state.TimingListener;
import io.gpupass.support.Threads;
import io.gpupass.support.Worker;
import io.gpupass.timing.hitch.Pauses;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the MXBeans registered and sends their notifications. It names no class of java.management, which a runtime may
 * lack, and leaves all that can call a user's listener to the JMX thread.
 */
public final class Management implements TimingListener, Pauses, Advisor {
    /** Reports that may wait for a slow listener, counted in entries. */
    static final int MAX_QUEUED_ENTRIES = HeapBudget.fit(16_384);

    private static final long FLUSH_TIMEOUT_MS = 300;

    private final State state;
    private final CountDownLatch registered = new CountDownLatch(1);
    private final AtomicLong lostNotifications = new AtomicLong();
    private volatile @Nullable Worker worker;
    private volatile @Nullable Beans beans;
    private volatile @Nullable GcPauses pauses;
    private volatile boolean announced;
    private List<PublishedDevice> further = List.of();
    private boolean missing;

    public Management(State state) {
        this.state = state;
    }

    /** Keeps the registered beans in step with the devices, and watches the collector. */
    @Override
    public void tick() {
        Worker jmx = state.exiting() ? null : worker();
        if (jmx == null) {
            return;
        }
        GcPauses collector = pauses;
        if (collector != null) {
            collector.poll();
        }
        List<PublishedDevice> wanted = furtherDevices();
        boolean due = registered.getCount() > 0 || !wanted.equals(further) || (collector == null && state.apiReached());
        // Reports fill only half of this limit, so a slow listener cannot keep the update out.
        if (due && jmx.offer(() -> update(wanted), 1, 2L * MAX_QUEUED_ENTRIES)) {
            further = wanted;
        }
    }

    private @Nullable Worker worker() {
        if (worker == null && !missing) {
            if (ModuleLayer.boot().findModule("java.management").isPresent()) {
                Worker started = new Worker("gpupass-jmx", this::giveUp);
                started.start();
                worker = started;
            } else {
                missing = true;
                registered.countDown();
                state.notices()
                        .info("JMX is missing, because this Java runtime has no java.management module."
                                + " Lines are still logged, but a hitch cannot be traced to the garbage collector.");
            }
        }
        return worker;
    }

    private void giveUp(Throwable fault) {
        registered.countDown();
        state.stop().fail(fault);
    }

    /**
     * Returns the devices that get a bean of their own. Device 1 needs one only while the main bean shows an older
     * device.
     */
    private List<PublishedDevice> furtherDevices() {
        List<PublishedDevice> devices = new ArrayList<>(0);
        for (PublishedDevice device : state.devices().live()) {
            if (device.number() > 1
                    || (device.ledger().hasFrames()
                            && !device.equals(state.devices().shown()))) {
                devices.add(device);
            }
        }
        return devices;
    }

    private void update(List<PublishedDevice> wanted) {
        // Creating the platform server starts java.util.logging, which the host may not have set up yet.
        if (registered.getCount() > 0 && (state.apiReached() || Beans.platformServerExists())) {
            beans = new Beans(state);
            registered.countDown();
        }
        if (pauses == null && state.apiReached() && !state.stop().isStopped()) {
            pauses = GcPauses.ofThisJvm();
        }
        Beans current = beans;
        if (current != null) {
            current.show(wanted);
        }
    }

    @Override
    public void window(Report report, DrawReport draws, CpuReport cpu) {
        Worker jmx = worker;
        Beans current = beans;
        if (jmx == null || current == null || !current.hasListeners()) {
            return;
        }
        // A closed device and its successor may share a number, and the older one is drained first.
        PublishedDevice device = state.devices().live().stream()
                .filter(live -> live.number() == report.deviceNumber())
                .findFirst()
                .orElseThrow();
        boolean shown = device.equals(state.devices().shown());
        int weight = 1;
        for (Report.Entry entry : report.entries()) {
            weight += 1 + entry.parts().size();
        }
        announced = true;
        if (!jmx.offer(() -> current.announce(device, shown, report), weight, MAX_QUEUED_ENTRIES)
                && lostNotifications.getAndIncrement() == 0) {
            state.notices().warn("A JMX listener is too slow, so notifications are being lost. Status counts them.");
        }
    }

    public void awaitRegistered(long timeoutMs) {
        Threads.await(registered, timeoutMs);
    }

    @Override
    public String remark() {
        long lost = lostNotifications.get();
        return lost == 0 ? "" : lost + " notifications were lost to a slow listener.";
    }

    @Override
    public void exiting() {
        Worker jmx = worker;
        if (jmx != null && announced) {
            jmx.flush(FLUSH_TIMEOUT_MS);
        }
    }

    @Override
    public long pausedNs(long fromNanos, long toNanos) {
        GcPauses collector = pauses;
        return collector == null ? 0 : collector.pausedNs(fromNanos, toNanos);
    }
}
