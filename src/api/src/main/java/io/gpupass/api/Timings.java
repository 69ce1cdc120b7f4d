package io.gpupass.api;

import io.gpupass.api.Beans.PassTimingMXBean;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.lang.reflect.UndeclaredThrowableException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.management.InstanceNotFoundException;
import javax.management.JMX;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * The results of one JVM's agent, as its MXBean has them. Get one from {@link GpuPass#timings()}.
 *
 * <p>Without an agent, or with one whose MXBean does not fit, the results are empty and the commands do nothing; only
 * {@code measure} fails. A broken JMX connection is an {@link java.io.UncheckedIOException}.
 *
 * <p>Reading results never waits, and only {@link #flush} and {@code measure} wait for the GPU. In a JVM with the
 * agent, the first command, {@link #isTiming}, {@link #status} or {@link #memory} may wait a moment for the MXBean to appear.
 */
public final class Timings {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final String NO_AGENT = "The gpupass agent is not running. Start the program with"
            + " GPU_PASS_TIMING=1 java -javaagent:gpupass.jar ..., or run java -jar gpupass.jar attach PID.";

    private final Server server;
    private final ObjectName name;
    private volatile @Nullable PassTimingMXBean proxy;

    /** Says that the agent is of another version. That must not crash a program that ships with this library. */
    private volatile @Nullable String mismatch;

    Timings(Server server, ObjectName name) {
        this.server = server;
        this.name = name;
    }

    /**
     * Returns the timings of a further device, by the number in its log lines. They are empty while no such device is
     * live. The timings from {@link GpuPass} show the oldest device that has timed a frame.
     *
     * @throws IllegalArgumentException if the number is less than 2
     */
    public Timings furtherDevice(int number) {
        if (number < 2) {
            throw new IllegalArgumentException("Further devices are numbered from 2, so there is no " + number + ".");
        }
        return new Timings(server, Beans.ofDevice(number));
    }

    /** Returns true if the agent runs, is not paused, and has not stopped after a fault. There may be no device yet. */
    public boolean isTiming() {
        return ask(bean -> bean.isEnabled() && !bean.isStopped()).orElse(false);
    }

    /** Returns sentences that say what is being timed, or why nothing is. */
    public String status() {
        return ask(PassTimingMXBean::getStatus)
                .filter(status -> mismatch == null)
                .orElseGet(this::whyAbsent);
    }

    /** Pauses or resumes timing on all devices. A measurement sees its work either way. */
    public void setEnabled(boolean enabled) {
        tell(bean -> bean.setEnabled(enabled));
    }

    /** Returns the last finished window, which has the numbers of the last log line. */
    public Report report() {
        return read(PassTimingMXBean::getReport).orElse(Report.EMPTY);
    }

    /** Returns the window in progress. */
    public Report currentReport() {
        return read(PassTimingMXBean::getCurrentReport).orElse(Report.EMPTY);
    }

    /** Returns everything since the start or {@link #reset}. Results arrive late: {@link #flush} waits for them. */
    public Report totals() {
        return read(PassTimingMXBean::getTotals).orElse(Report.EMPTY);
    }

    /** Returns times that are steady enough to show in an overlay. */
    public Smoothed smoothed() {
        return read(PassTimingMXBean::getSmoothed).orElse(Smoothed.EMPTY);
    }

    /** Returns the latest frame that was read back. */
    public Optional<Frame> lastFrame() {
        return read(PassTimingMXBean::getLastFrame).filter(frame -> frame.frame() > 0);
    }

    /** Returns the frames with a higher number, oldest first. The agent keeps the last 600 at most. */
    public List<Frame> framesSince(long frame) {
        return read(bean -> List.copyOf(bean.framesSince(frame))).orElse(List.of());
    }

    /** Returns the latest frame that took far longer than usual. */
    public Optional<Hitch> lastHitch() {
        return read(PassTimingMXBean::getLastHitch).filter(hitch -> hitch.frame() > 0);
    }

    /** Returns where the render thread spent the frames of {@link #totals}. It has samples with {@code cpu=on}. */
    public Cpu cpu() {
        return read(PassTimingMXBean::getCpu).orElse(Cpu.EMPTY);
    }

    /** Returns the stacks of the flame graph of {@link #totals}. They reach below the passes with {@code draws=on}. */
    public List<FlameStack> flame() {
        return read(PassTimingMXBean::getFlame).stream()
                .flatMap(String::lines)
                .map(FlameStack::parse)
                .toList();
    }

    /** Returns the live GPU memory of all devices by Java stack. It needs the agent's option {@code memory=on}. */
    public Memory memory() {
        // The program's first objects may come before the bean, so this waits for it as a command does.
        return ask(PassTimingMXBean::getMemory).orElse(Memory.EMPTY);
    }

    /**
     * Has the listener called with each window's report, until the subscription is closed. It may be added before the
     * agent starts. It runs on a thread of the agent's or of the JMX connection, and a slow one loses reports.
     */
    public Subscription onReport(Consumer<? super Report> listener) {
        Subscription subscription = new Subscription(server.connection(), name, Objects.requireNonNull(listener));
        subscription.open();
        return subscription;
    }

    /** Clears {@link #totals} of all work submitted so far, even if its results have yet to arrive. */
    public void reset() {
        tell(PassTimingMXBean::reset);
    }

    /**
     * Waits until all work submitted so far is in the reports, which needs its frame to have ended.
     *
     * @return false at the time-out, if the thread is interrupted, or if there is no working agent
     */
    public boolean flush(Duration timeout) {
        long timeoutMs = toMillis(timeout);
        return ask(bean -> bean.flush(timeoutMs)).orElse(false);
    }

    /** Ends a frame on all devices. From the first call on, nothing else does. */
    public void endFrame() {
        tell(PassTimingMXBean::endFrame);
    }

    /** Calls {@link #measure(Duration, Runnable)} with a time-out of 30 seconds. */
    public Measurement measure(Runnable work) {
        return measure(DEFAULT_TIMEOUT, work);
    }

    /**
     * Runs the work on this thread, and returns exactly the passes that were submitted meanwhile, by any thread and to
     * any device. No frame needs to end, and the reports go on as before. Measurements may nest and overlap.
     *
     * @param timeout how long to wait for the GPU once the work has returned
     * @throws IllegalStateException if there is no agent; the work is then not run
     */
    public Measurement measure(Duration timeout, Runnable work) {
        long timeoutMs = toMillis(timeout);
        // A further device's bean could vanish with its device in the middle of the work.
        Timings main = name.equals(Beans.MAIN) ? this : new Timings(server, Beans.MAIN);
        long id = main.require(PassTimingMXBean::beginMeasurement);
        try {
            work.run();
        } catch (Throwable failure) {
            try {
                main.tell(bean -> bean.endMeasurement(id, 0));
            } catch (RuntimeException alsoFailed) {
                failure.addSuppressed(alsoFailed);
            }
            throw failure;
        }
        Beans.Measured measured = main.require(bean -> bean.endMeasurement(id, timeoutMs));
        return Measurement.of(measured, main.status());
    }

    private static long toMillis(Duration timeout) {
        if (timeout.isNegative()) {
            throw new IllegalArgumentException("The time-out is negative: " + timeout);
        }
        return TimeUnit.MILLISECONDS.convert(timeout);
    }

    private String whyAbsent() {
        String reason = mismatch;
        if (reason != null) {
            return reason;
        }
        return name.equals(Beans.MAIN) ? NO_AGENT : "No device " + name.getKeyProperty("device") + " is being timed.";
    }

    private <T> T require(Function<PassTimingMXBean, T> question) {
        return ask(question).orElseThrow(() -> new IllegalStateException(whyAbsent()));
    }

    private void tell(Consumer<PassTimingMXBean> command) {
        ask(bean -> {
            command.accept(bean);
            return true;
        });
    }

    /** Asks for a result. The caller may be the render thread, so this never waits for the bean to appear. */
    private <T> Optional<T> read(Function<PassTimingMXBean, T> question) {
        return server.mayHaveResults() ? ask(question) : Optional.empty();
    }

    /** Returns nothing if there is no such bean, or if it cannot answer. */
    private <T> Optional<T> ask(Function<PassTimingMXBean, T> question) {
        if (!server.mayHaveAgent()) {
            return Optional.empty();
        }
        PassTimingMXBean bean = proxy;
        if (bean == null) {
            bean = JMX.newMXBeanProxy(server.connection(), name, PassTimingMXBean.class);
            proxy = bean;
        }
        try {
            return Optional.of(question.apply(bean));
        } catch (UndeclaredThrowableException e) {
            Throwable cause = e.getUndeclaredThrowable();
            // JMX reports open data that does not fit a record as an InvalidObjectException.
            if (cause instanceof IOException broken && !(cause instanceof InvalidObjectException)) {
                throw Beans.unreachable(broken);
            }
            if (!(cause instanceof InstanceNotFoundException)) {
                mismatch = "The gpupass agent did not answer as expected. Use the agent that came with this library: "
                        + cause;
            }
            return Optional.empty();
        }
    }
}
