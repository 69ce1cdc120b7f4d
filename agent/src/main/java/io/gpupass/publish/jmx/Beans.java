package io.gpupass.publish.jmx;

import io.gpupass.model.Report;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.MalformedObjectNameException;
import javax.management.Notification;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Our beans in the platform server. Every method but {@link #hasListeners} runs on the JMX thread. */
final class Beans {
    private final State state;
    private final Bean main;
    private final Map<PublishedDevice, Bean> further = new ConcurrentHashMap<>();
    private boolean saidRefused;
    private boolean saidListenerFailed;

    Beans(State state) {
        this.state = state;
        main = new Bean(name(PassTimingMXBean.NAME), new PassTiming(state, state.devices()::shown));
        register(main);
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
        new HashMap<>(further).forEach((device, bean) -> {
            if (!devices.contains(device)) {
                further.remove(device);
                unregister(bean);
            }
        });
        for (PublishedDevice device : devices) {
            if (!further.containsKey(device)) {
                Bean bean = new Bean(
                        name(PassTimingMXBean.NAME + ",device=" + device.number()),
                        new PassTiming(state, () -> device));
                further.put(device, bean);
                register(bean);
            }
        }
    }

    boolean hasListeners() {
        boolean any = main.hasHadListener;
        for (Bean bean : further.values()) {
            any |= bean.hasHadListener;
        }
        return any;
    }

    void announce(PublishedDevice device, boolean shown, Report report) {
        send(shown ? main : null, report);
        send(further.get(device), report);
    }

    private void send(@Nullable Bean bean, Report report) {
        if (bean == null || !bean.hasHadListener) {
            return;
        }
        Notification notification;
        try {
            notification = bean.notification(report);
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
        try {
            bean.sendNotification(notification);
        } catch (Throwable listenersFault) {
            if (!saidListenerFailed) {
                saidListenerFailed = true;
                state.notices().warn("A JMX listener threw " + listenersFault + ". Timing goes on.");
            }
        }
    }

    private void register(Bean bean) {
        try {
            ManagementFactory.getPlatformMBeanServer().registerMBean(bean, bean.name);
        } catch (JMException | RuntimeException | LinkageError e) {
            refused("register", bean, e);
        }
    }

    private void unregister(Bean bean) {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(bean.name);
        } catch (InstanceNotFoundException alreadyGone) {
            // Any JMX client may unregister a bean.
        } catch (JMException | RuntimeException | LinkageError e) {
            refused("unregister", bean, e);
        }
    }

    private void refused(String verb, Bean bean, Throwable cause) {
        if (!saidRefused) {
            saidRefused = true;
            state.notices()
                    .warn("JMX would not " + verb + " " + bean.name + ": " + cause + ". Lines are still logged.");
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
