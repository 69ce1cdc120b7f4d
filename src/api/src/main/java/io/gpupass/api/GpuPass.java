package io.gpupass.api;

import java.time.Duration;
import javax.management.MBeanServerConnection;

/**
 * The way into the library.
 *
 * <pre>{@code
 * Measurement m = GpuPass.measure(() -> renderer.drawFrame());
 * for (Measurement.Entry e : m.entries()) {
 *     System.out.println(e.label() + " " + e.passes() + " " + e.totalMs());
 * }
 * }</pre>
 */
public final class GpuPass {
    private static final Timings LOCAL = new Timings(new LocalServer(), Beans.MAIN);

    private GpuPass() {}

    /** Returns the timings of this JVM. Without the agent they are empty, until it is attached. */
    public static Timings timings() {
        return LOCAL;
    }

    /** Returns the timings of the JVM at the other end of a JMX connection, which stays the caller's to close. */
    public static Timings timings(MBeanServerConnection connection) {
        return new Timings(() -> connection, Beans.MAIN);
    }

    /** Calls {@link Timings#isTiming()} for this JVM. */
    public static boolean isTiming() {
        return LOCAL.isTiming();
    }

    /** Calls {@link Timings#measure(Runnable)} for this JVM. */
    public static Measurement measure(Runnable work) {
        return LOCAL.measure(work);
    }

    /** Calls {@link Timings#measure(Duration, Runnable)} for this JVM. */
    public static Measurement measure(Duration timeout, Runnable work) {
        return LOCAL.measure(timeout, work);
    }

    /** Calls {@link Timings#endFrame()} for this JVM. */
    public static void endFrame() {
        LOCAL.endFrame();
    }
}
