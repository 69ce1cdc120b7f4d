package io.gpupass.cli;

import io.gpupass.model.PassTimingMXBean;
import java.io.Closeable;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import javax.management.InstanceNotFoundException;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;

/** The MXBeans of another JVM. */
final class Remote implements Closeable {
    private final long pid;
    private final JMXConnector connector;

    private Remote(long pid, JMXConnector connector) {
        this.pid = pid;
        this.connector = connector;
    }

    @SuppressWarnings("BanJNDI") // The address comes from a JVM of the same user, and names no directory.
    static Remote connect(long pid) throws IOException {
        String address;
        try (AttachedJvm target = AttachedJvm.attach(pid)) {
            if (!target.hasAgent()) {
                throw new Refusal(pid, "the agent does not run in it; start it with attach " + pid);
            }
            address = target.connectorAddress();
        }
        try {
            // The background check of the connection is off, because it would log a stack trace when the program exits.
            return new Remote(
                    pid,
                    JMXConnectorFactory.connect(
                            new JMXServiceURL(address), Map.of("jmx.remote.x.client.connection.check.period", 0L)));
        } catch (IOException e) {
            throw new Refusal(pid, "its JMX connector does not answer: " + e.getMessage());
        }
    }

    /** Returns a snapshot of each device, or null once the program has exited. */
    @Nullable
    List<BeanReading> read() throws Refusal {
        try {
            MBeanServerConnection server = connector.getMBeanServerConnection();
            List<BeanReading> devices = new ArrayList<>();
            for (ObjectName name :
                    new TreeSet<>(server.queryNames(new ObjectName(PassTimingMXBean.NAME + ",*"), null))) {
                try {
                    devices.add(BeanReading.of(JMX.newMXBeanProxy(server, name, PassTimingMXBean.class)));
                } catch (UndeclaredThrowableException e) {
                    // A bean that is not found belongs to a device that has ended since the query.
                    if (!(e.getCause() instanceof InstanceNotFoundException)) {
                        throw e.getCause();
                    }
                }
            }
            return devices;
        } catch (Throwable failure) {
            // JMX reports open data that does not fit a record as an InvalidObjectException.
            if (failure instanceof IOException && !(failure instanceof InvalidObjectException)) {
                return null;
            }
            throw new Refusal(pid, "its MXBean cannot be read; is its agent of another release? " + failure);
        }
    }

    @Override
    public void close() {
        try {
            connector.close();
        } catch (IOException gone) {
            // The program has exited, and taken the connection with it.
        }
    }
}
