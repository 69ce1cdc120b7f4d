package io.gpupass.publish.jmx;

import io.gpupass.model.PassTimingMXBean;
import io.gpupass.model.Report;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.MalformedObjectNameException;
import javax.management.Notification;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Our beans in the platform server. Every method but {@link #hasHadListener} runs on the JMX thread. */
final class Beans {
    private final State state;
    private final Bean main;
    private final Map<PublishedDevice, Bean> further = new HashMap<>();
    private final Set<String> said = new HashSet<>();
    private volatile boolean hasHadListener;

    Beans(State state) {
        this.state = state;
        main = register(PassTimingMXBean.NAME, state.devices::shown);
    }

    /** Finds out whether the platform server exists, without creating it. */
    static boolean platformServerExists() {
        for (MBeanServer server : MBeanServerFactory.findMBeanServer(null)) {
            if (server.isRegistered(name(ManagementFactory.RUNTIME_MXBEAN_NAME))) {
                return true;
            }
        }
        return false;
    }

    /** Gives these devices, and no others, a bean of their own. */
    void show(List<PublishedDevice> devices) {
        for (PublishedDevice device : List.copyOf(further.keySet())) {
            if (!devices.contains(device)) {
                unregister(Objects.requireNonNull(further.remove(device)));
            }
        }
        for (PublishedDevice device : devices) {
            further.computeIfAbsent(
                    device, added -> register(PassTimingMXBean.NAME + ",device=" + added.number, () -> added));
        }
    }

    /** Until there is a listener, no report needs to be queued or turned into open data. */
    boolean hasHadListener() {
        return hasHadListener;
    }

    void announce(PublishedDevice device, boolean shown, Report report) {
        send(shown ? main : null, report);
        send(further.get(device), report);
    }

    private void send(@Nullable Bean bean, Report report) {
        if (bean != null) {
            Notification notification = bean.notification(report);
            try {
                bean.sendNotification(notification);
            } catch (Throwable listenersFault) {
                warnOnce("listener", "A JMX listener threw " + listenersFault + ". Timing goes on.");
            }
        }
    }

    private Bean register(String name, Supplier<@Nullable PublishedDevice> shown) {
        Bean bean = new Bean(name(name), new PassTiming(state, shown), () -> hasHadListener = true);
        try {
            ManagementFactory.getPlatformMBeanServer().registerMBean(bean, bean.name);
        } catch (JMException | RuntimeException | LinkageError e) {
            warnOnce("server", "JMX would not register " + name + ": " + e + ". Lines are still logged.");
        }
        return bean;
    }

    private void unregister(Bean bean) {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(bean.name);
        } catch (InstanceNotFoundException alreadyGone) {
            // Any JMX client may unregister a bean.
        } catch (JMException | RuntimeException | LinkageError e) {
            warnOnce("server", "JMX would not unregister " + bean.name + ": " + e + ". Lines are still logged.");
        }
    }

    private void warnOnce(String culprit, String message) {
        if (said.add(culprit)) {
            state.warn(message);
        }
    }

    private static ObjectName name(String text) {
        try {
            return new ObjectName(text);
        } catch (MalformedObjectNameException e) {
            throw new IllegalArgumentException(text, e);
        }
    }
}
