package io.gpupass.it.probe;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.lang.management.ManagementFactory;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import javax.management.Attribute;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/** The agent's MXBeans as a host sees them. Nothing here waits or fails when the agent is absent. */
public final class Jmx {
    public static final String PREFIX = "@jmx ";
    public static final String BEAN = "gpupass:type=PassTiming";

    private Jmx() {}

    /** Prints every attribute of every bean of the agent, serialized; the test reads it with {@code Output.bean}. */
    public static void snapshot(String tag) {
        Map<String, Map<String, Object>> beans = new TreeMap<>();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            for (ObjectName name : server().queryNames(new ObjectName("gpupass:*"), null)) {
                try {
                    beans.put(name.toString(), attributes(name));
                } catch (InstanceNotFoundException e) {
                    // Its device has just ended.
                }
            }
            out.writeObject(beans);
        } catch (JMException | IOException e) {
            throw new IllegalStateException(e);
        }
        System.out.println(PREFIX + Base64.getEncoder().encodeToString(bytes.toByteArray()) + " " + tag);
    }

    private static Map<String, Object> attributes(ObjectName name) throws JMException {
        Map<String, Object> attributes = new TreeMap<>();
        for (MBeanAttributeInfo info : server().getMBeanInfo(name).getAttributes()) {
            attributes.put(info.getName(), server().getAttribute(name, info.getName()));
        }
        return attributes;
    }

    /** Ends one scenario of several: waits for its frames, takes a snapshot and clears the totals. */
    public static void scenario(String tag, long frames) {
        awaitFrames(frames);
        snapshot(tag);
        if (isRegistered(BEAN)) {
            try {
                server().invoke(new ObjectName(BEAN), "reset", null, null);
            } catch (JMException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** Waits until {@code Totals} accounts for this many frames, read back or dropped. */
    public static void awaitFrames(long frames) {
        awaitFrames(BEAN, frames);
    }

    public static void awaitFrames(String bean, long frames) {
        await(bean, () -> {
            CompositeData totals = (CompositeData) attribute(bean, "Totals");
            return ((Number) totals.get("frames")).longValue() + ((Number) totals.get("droppedFrames")).longValue()
                    >= frames;
        });
    }

    /** Waits for the bean and then the condition. Gives up quietly, so that the test shows the wrong numbers. */
    public static void await(String bean, BooleanSupplier condition) {
        AgentThreads.await(() -> isRegistered(bean) && condition.getAsBoolean());
    }

    /** Returns true if the class has objects that outlive a full collection. */
    public static boolean isOnHeap(String className) {
        try {
            return server().invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "gcClassHistogram",
                            new Object[] {new String[0]},
                            new String[] {String[].class.getName()})
                    .toString()
                    .contains(" " + className + "\n");
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Object attribute(String bean, String name) {
        try {
            return server().getAttribute(new ObjectName(bean), name);
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Pauses or resumes timing. */
    public static void setEnabled(boolean enabled) {
        await(BEAN, () -> true);
        if (isRegistered(BEAN)) {
            try {
                server().setAttribute(new ObjectName(BEAN), new Attribute("Enabled", enabled));
            } catch (JMException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public static boolean isRegistered(String bean) {
        try {
            return server().isRegistered(new ObjectName(bean));
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    private static MBeanServer server() {
        return ManagementFactory.getPlatformMBeanServer();
    }
}
