package io.gpupass.demo.jmx;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.util.Locale;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** An example to copy: prints the agent's last report. It needs only the JDK: {@code java ReadReport.java PID}. */
public final class ReadReport {
    private ReadReport() {}

    /** In the timed program itself, pass {@code ManagementFactory.getPlatformMBeanServer()}. */
    public static void print(MBeanServerConnection server) throws IOException, JMException {
        ObjectName name = new ObjectName("gpupass:type=PassTiming");
        CompositeData report = (CompositeData) server.getAttribute(name, "Report");
        long frames = ((Number) report.get("frames")).longValue();
        if (frames == 0) {
            System.out.println("No report yet. " + server.getAttribute(name, "Status"));
            return;
        }
        System.out.printf(
                Locale.ROOT, "%s: %d frames up to frame %s%n", report.get("device"), frames, report.get("frame"));
        for (CompositeData entry : (CompositeData[]) report.get("entries")) {
            System.out.printf(
                    Locale.ROOT, "%9.3f ms/frame  %s%n", (double) entry.get("totalMs") / frames, entry.get("label"));
        }
    }

    /** From another process, through the JDK's local connector. */
    @SuppressWarnings("BanJNDI") // The address comes from a JVM of the same user on this machine.
    public static void main(String[] args) {
        if (args.length != 1 || !args[0].matches("[1-9][0-9]*")) {
            fail("usage: ReadReport PID");
        }
        // Attaching sends a signal that would end a process that is no JVM.
        if (VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(args[0]))) {
            fail("no JVM of this user has the process id " + args[0]);
        }
        try {
            VirtualMachine jvm = VirtualMachine.attach(args[0]);
            JMXServiceURL address = new JMXServiceURL(jvm.startLocalManagementAgent());
            jvm.detach();
            try (JMXConnector connector = JMXConnectorFactory.connect(address)) {
                print(connector.getMBeanServerConnection());
            }
        } catch (InstanceNotFoundException e) {
            fail("the agent is not on in process " + args[0]);
        } catch (IOException | JMException | AttachNotSupportedException e) {
            fail("cannot read process " + args[0] + ": " + e.getMessage());
        }
    }

    private static void fail(String message) {
        System.err.println(message);
        System.exit(2);
    }
}
