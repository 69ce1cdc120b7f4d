package io.gpupass.publish.jmx;

import io.gpupass.model.Advisor;
import io.gpupass.model.HeapBudget;
import io.gpupass.model.PassTimingMXBean;
import io.gpupass.model.Report;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import io.gpupass.support.Worker;
import io.gpupass.timing.hitch.Pauses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the MXBeans registered and sends their notifications. It names no class of java.management, which a runtime may
 * lack, and leaves all that can call a user's listener to the JMX thread.
 */
public final class Management implements Pauses, Advisor, Worker.Faults {
    /** Reports that may wait for a slow listener, counted in entries. */
    private static final int MAX_QUEUED_ENTRIES = HeapBudget.fit(16_384);

    private static final long FLUSH_TIMEOUT_MS = 300;

    private final State state;
    private final Worker worker;
    private final boolean hasJmx =
            ModuleLayer.boot().findModule("java.management").isPresent();
    private final AtomicLong lostNotifications = new AtomicLong();
    private final Map<PublishedDevice, Bean> further = new ConcurrentHashMap<>();
    private volatile @Nullable Bean main;
    private volatile @Nullable GcPauses pauses;
    private List<PublishedDevice> lastWanted = List.of();
    private boolean announced;

    public Management(State state) {
        this.state = state;
        state.advisors.add(this);
        worker = new Worker("gpupass-jmx", this);
        if (hasJmx) {
            worker.start();
        } else {
            state.registered.countDown();
            state.info("JMX is missing, because this Java runtime has no java.management module."
                    + " Lines are still logged, but a hitch cannot be traced to the garbage collector.");
        }
    }

    /** Keeps the registered beans in step with the devices, and watches the collector. */
    public void tick() {
        if (!hasJmx || state.isExiting()) {
            return;
        }
        GcPauses collector = pauses;
        if (collector != null) {
            collector.poll();
        }
        // Device 1 needs a bean of its own only while the main bean shows an older device.
        List<PublishedDevice> wanted = new ArrayList<>(state.devices.live());
        wanted.removeIf(
                device -> device.number == 1 && (!device.ledger.hasFrames() || device.equals(state.devices.shown())));
        boolean due = state.registered.getCount() > 0
                || !wanted.equals(lastWanted)
                || (collector == null && state.wasApiReached());
        // Reports fill only half of this limit, so a slow listener cannot keep the update out.
        if (due && worker.offer(() -> update(wanted), 1, 2L * MAX_QUEUED_ENTRIES)) {
            lastWanted = wanted;
        }
    }

    /** Gives the wanted devices, and no others, a bean of their own. */
    private void update(List<PublishedDevice> wanted) {
        // Creating the platform server starts java.util.logging, which the host may not have set up yet.
        if (state.registered.getCount() > 0 && (state.wasApiReached() || Bean.platformServerExists())) {
            Bean bean = new Bean(state, PassTimingMXBean.NAME, state.devices::shown);
            main = bean;
            bean.register();
            state.registered.countDown();
        }
        if (pauses == null && state.wasApiReached() && !state.stopState().isStopped()) {
            pauses = GcPauses.ofThisJvm();
        }
        for (PublishedDevice device : List.copyOf(further.keySet())) {
            if (!wanted.contains(device)) {
                Objects.requireNonNull(further.remove(device)).unregister();
            }
        }
        for (PublishedDevice device : wanted) {
            if (main != null && !further.containsKey(device)) {
                further.put(device, new Bean(state, PassTimingMXBean.NAME + ",device=" + device.number, () -> device));
            }
        }
        further.values().forEach(Bean::register);
    }

    /** Notifies the listeners of the device's own bean, and those of the main bean if that has it {@code shown}. */
    public void announce(PublishedDevice device, boolean shown, Report report) {
        announce(shown ? main : null, report);
        announce(further.get(device), report);
    }

    private void announce(@Nullable Bean bean, Report report) {
        if (bean == null || !bean.hasHadListener) {
            return;
        }
        announced = true;
        int weight = 1
                + report.entries().stream()
                        .mapToInt(entry -> 1 + entry.parts().size())
                        .sum();
        if (!worker.offer(() -> bean.send(report), weight, MAX_QUEUED_ENTRIES)
                && lostNotifications.getAndIncrement() == 0) {
            state.warn("A JMX listener is too slow, so notifications are being lost. Status counts them.");
        }
    }

    /** Gives the listeners a moment to hear of the last windows, as the JVM exits. */
    public void flush() {
        if (announced) {
            worker.flush(FLUSH_TIMEOUT_MS);
        }
    }

    @Override
    public void fail(Throwable fault) {
        state.registered.countDown();
        state.fail(fault);
    }

    @Override
    public String remark() {
        long lost = lostNotifications.get();
        return lost == 0 ? "" : lost + " notifications were lost to a slow listener.";
    }

    @Override
    public long pausedNs(long fromNanos, long toNanos) {
        GcPauses collector = pauses;
        return collector == null ? 0 : collector.pausedNs(fromNanos, toNanos);
    }
}
