package io.gpupass.cli;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;

/** The MXBeans of another JVM, read as open data. */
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
                throw AttachedJvm.refusal(pid, "the agent does not run in it; start it with attach " + pid);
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
            throw AttachedJvm.refusal(pid, "its JMX connector does not answer: " + e.getMessage());
        }
    }

    /** Returns a snapshot of each device, or null once the program has exited. */
    @Nullable
    List<BeanReading> read() throws Refusal {
        try {
            MBeanServerConnection server = connector.getMBeanServerConnection();
            List<BeanReading> devices = new ArrayList<>();
            for (ObjectName name :
                    new TreeSet<>(server.queryNames(new ObjectName("gpupass:type=PassTiming,*"), null))) {
                try {
                    devices.add(read(server, name));
                } catch (InstanceNotFoundException destroyed) {
                    // Its device ended since the query.
                }
            }
            return devices;
        } catch (IOException gone) {
            return null;
        } catch (JMException e) {
            throw AttachedJvm.refusal(pid, "its MXBean cannot be read: " + e);
        }
    }

    private static BeanReading read(MBeanServerConnection server, ObjectName name) throws IOException, JMException {
        CompositeData report = (CompositeData) server.getAttribute(name, "Report");
        if ((Long) report.get("frames") == 0) {
            report = (CompositeData) server.getAttribute(name, "CurrentReport");
        }
        return new BeanReading(
                (String) server.getAttribute(name, "Status"),
                report,
                (CompositeData) server.getAttribute(name, "LastHitch"),
                BeanReading.drawsOf((CompositeData) server.getAttribute(name, "Draws")));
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
