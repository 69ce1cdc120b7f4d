package io.gpupass.api;

import io.gpupass.api.Beans.ReportSinkMXBean;
import java.io.IOException;
import java.util.function.Consumer;
import javax.management.Attribute;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.ListenerNotFoundException;
import javax.management.MBeanServerConnection;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerNotification;
import javax.management.Notification;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/** A listener that was added with {@link Timings#onReport}. */
public final class Subscription implements AutoCloseable {
    private static final String REPORT = "gpupass.report";

    private final MBeanServerConnection connection;
    private final ObjectName name;
    private final StandardMBean sink;
    private final NotificationListener listener = (notification, handback) -> hear(notification);
    private volatile boolean closed;

    Subscription(MBeanServerConnection connection, ObjectName name, Consumer<? super Report> reports) {
        this.connection = connection;
        this.name = name;
        ReportSinkMXBean consumer = reports::accept;
        sink = new StandardMBean(consumer, ReportSinkMXBean.class, true);
    }

    /** The bean may not exist yet, and a further device's comes and goes, so this also listens for its registration. */
    void open() {
        try {
            connection.addNotificationListener(MBeanServerDelegate.DELEGATE_NAME, listener, null, null);
            listenToBean();
        } catch (IOException e) {
            throw Beans.unreachable(e);
        } catch (InstanceNotFoundException e) {
            throw new IllegalStateException("Every MBean server has a delegate", e);
        }
    }

    private synchronized void listenToBean() throws IOException {
        if (closed) {
            return;
        }
        stopListening(name);
        try {
            connection.addNotificationListener(name, listener, null, null);
        } catch (InstanceNotFoundException notYet) {
            // Its registration will be heard.
        }
    }

    private void hear(Notification notification) {
        try {
            if (notification instanceof MBeanServerNotification change) {
                if (change.getMBeanName().equals(name)
                        && change.getType().equals(MBeanServerNotification.REGISTRATION_NOTIFICATION)) {
                    listenToBean();
                }
            } else if (!closed && notification.getType().equals(REPORT)) {
                sink.setAttribute(new Attribute("Report", notification.getUserData()));
            }
        } catch (IOException | JMException | RuntimeException e) {
            // JMX would drop the exception without a word.
            System.getLogger("io.gpupass.api").log(System.Logger.Level.WARNING, "A listener for GPU reports failed", e);
        }
    }

    /** Removes the listener. A call that has already begun may still finish. Closing again does nothing. */
    @Override
    public synchronized void close() {
        closed = true;
        try {
            stopListening(MBeanServerDelegate.DELEGATE_NAME);
            stopListening(name);
        } catch (IOException connectionIsGone) {
            // Its listeners went with it.
        }
    }

    private void stopListening(ObjectName source) throws IOException {
        try {
            connection.removeNotificationListener(source, listener);
        } catch (InstanceNotFoundException | ListenerNotFoundException notListening) {
            // There is nothing to remove.
        }
    }
}
