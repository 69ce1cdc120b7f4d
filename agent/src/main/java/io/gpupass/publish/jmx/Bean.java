package io.gpupass.publish.jmx;

import io.gpupass.model.PassTimingMXBean;
import io.gpupass.model.Report;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanNotificationInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServerFactory;
import javax.management.Notification;
import javax.management.NotificationBroadcasterSupport;
import javax.management.NotificationFilter;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import javax.management.StandardEmitterMBean;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/** One MXBean in the platform server, with its notifications and its descriptions for JConsole. */
final class Bean extends StandardEmitterMBean {
    private static final Map<String, String> DESCRIPTIONS = Map.ofEntries(
            Map.entry("Status", "What is being timed, or why nothing is"),
            Map.entry("Stopped", "True once a fault has ended timing for good"),
            Map.entry("Enabled", "Pauses and resumes timing, on every device"),
            Map.entry("Report", "The last finished window; times are totals over its frames"),
            Map.entry("CurrentReport", "The window in progress"),
            Map.entry("Totals", "Everything since the start or reset()"),
            Map.entry("Passes", "The entries of Totals by label"),
            Map.entry("Draws", "With draws=on, the time inside the passes of Report"),
            Map.entry("TotalDraws", "With draws=on, the time inside the passes of Totals"),
            Map.entry("Cpu", "With cpu=on, the render thread and its calls in the frames of Totals"),
            Map.entry("LastCpu", "With cpu=on, the render thread and its calls in the frames of Report"),
            Map.entry("Memory", "With memory=on, the live GPU memory of all devices by Java stack"),
            Map.entry("Flame", "The collapsed stacks of Totals, in nanoseconds a frame"),
            Map.entry("Smoothed", "The smoothed span, and the latest frame's labels in GPU order"),
            Map.entry("LastFrame", "The latest frame, with its passes in GPU order"),
            Map.entry("LastHitch", "The latest frame that was far above the usual, and its cause"),
            Map.entry("framesSince", "The kept frames with a higher number, oldest first"),
            Map.entry("reset", "Clears Totals of all work submitted so far"),
            Map.entry("flush", "Waits until all work submitted so far is in the reports; false at the time-out"),
            Map.entry("endFrame", "Ends a frame; from the first call on, nothing else does"),
            Map.entry("beginMeasurement", "Begins to collect the work that is submitted, and returns an id"),
            Map.entry("endMeasurement", "Waits for the work submitted since beginMeasurement, and reports it"));

    /**
     * JMX converts a record to open data only as an MXBean's attribute, so a notification's report goes through this.
     */
    public interface OneReportMXBean {
        Report getReport();
    }

    /** Until there is a listener, no report needs to be queued or turned into open data. */
    volatile boolean hasHadListener;

    private final State state;
    private final String name;
    private long sequence;
    private boolean offered;

    /** Makes a bean that shows this device. */
    Bean(State state, String name, Supplier<@Nullable PublishedDevice> shown) {
        super(
                new PassTiming(state, shown),
                PassTimingMXBean.class,
                true,
                new NotificationBroadcasterSupport(new MBeanNotificationInfo(
                        new String[] {PassTimingMXBean.NOTIFICATION},
                        Notification.class.getName(),
                        "A window has ended; the user data is its report")));
        this.state = state;
        this.name = name;
    }

    /** Call it when reports can find this bean, since a listener may come at once. It tries again after a full heap. */
    void register() {
        if (offered) {
            return;
        }
        try {
            ManagementFactory.getPlatformMBeanServer().registerMBean(this, new ObjectName(name));
        } catch (JMException | RuntimeException | LinkageError e) {
            state.warnOnce("server", "JMX would not register " + name + ": " + e + ". Lines are still logged.");
        }
        offered = true;
    }

    /** Finds out whether the platform server, which has the JVM's own beans, exists. Asking for it would create it. */
    static boolean platformServerExists() {
        return MBeanServerFactory.findMBeanServer(null).stream()
                .anyMatch(server -> List.of(server.getDomains()).contains("java.lang"));
    }

    void unregister() {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(new ObjectName(name));
        } catch (InstanceNotFoundException alreadyGone) {
            // Any JMX client may unregister a bean.
        } catch (JMException | RuntimeException | LinkageError e) {
            state.warnOnce("server", "JMX would not unregister " + name + ": " + e + ". Lines are still logged.");
        }
    }

    @Override
    public void addNotificationListener(
            NotificationListener listener, @Nullable NotificationFilter filter, @Nullable Object handback) {
        hasHadListener = true;
        super.addNotificationListener(listener, filter, handback);
    }

    /** Runs the listeners. The server tells them this bean's name as the source. */
    void send(Report report) {
        OneReportMXBean holder = () -> report;
        Notification notification =
                new Notification(PassTimingMXBean.NOTIFICATION, this, ++sequence, "Report at frame " + report.frame());
        try {
            notification.setUserData(new StandardMBean(holder, OneReportMXBean.class, true).getAttribute("Report"));
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
        try {
            sendNotification(notification);
        } catch (Throwable listenersFault) {
            state.warnOnce("listener", "A JMX listener threw " + listenersFault + ". Timing goes on.");
        }
    }

    @Override
    protected String getDescription(MBeanInfo info) {
        return "GPU time of each Vulkan or OpenGL pass";
    }

    @Override
    protected String getDescription(MBeanAttributeInfo info) {
        return DESCRIPTIONS.getOrDefault(info.getName(), info.getName());
    }

    @Override
    protected String getDescription(MBeanOperationInfo info) {
        return DESCRIPTIONS.getOrDefault(info.getName(), info.getName());
    }

    @Override
    protected String getParameterName(MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
        return switch (operation.getName()) {
            case "flush" -> "timeoutMs";
            case "endMeasurement" -> position == 0 ? "id" : "timeoutMs";
            default -> "frame";
        };
    }
}
