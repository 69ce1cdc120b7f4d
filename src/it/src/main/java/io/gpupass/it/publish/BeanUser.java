package io.gpupass.it.publish;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/** Uses every part of the MXBean, as an engine would. Expects {@code interval=10}. */
public final class BeanUser {
    private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

    private BeanUser() {}

    public static void main(String[] args) throws JMException {
        Jmx.await(Jmx.BEAN, () -> true);
        Jmx.snapshot("before Vulkan");
        List<CompositeData> heard = listen(Jmx.BEAN);
        try (Device device = Setup.vulkan10().open()) {
            Scene scene = Scene.create(device);
            draw(device, scene, 25, "shadow", "main", "shadow", "intro");
            Jmx.await(Jmx.BEAN, () -> heard.size() == 2 && frames("CurrentReport") == 5);
            Facts.print("notified", heard.get(1).equals(Jmx.attribute(Jmx.BEAN, "Report")));
            Jmx.scenario("running", 25);
            Jmx.snapshot("reset");

            Jmx.setEnabled(false);
            draw(device, scene, 10, "unseen");
            Jmx.snapshot("paused");
            Jmx.setEnabled(true);
            draw(device, scene, 5, "shadow", "main");
            Jmx.await(Jmx.BEAN, () -> heard.size() == 4);
            Jmx.snapshot("resumed");
            Facts.print("since 23", framesSince(23));

            try (Device second = Setup.vulkan10().open()) {
                Jmx.await(Jmx.BEAN + ",device=2", () -> true);
                List<CompositeData> heardOfSecond = listen(Jmx.BEAN + ",device=2");
                draw(second, Scene.create(second), 10, "second");
                Jmx.await(Jmx.BEAN, () -> !heardOfSecond.isEmpty());
                Facts.print("heard of second", describe(heardOfSecond));
            }
            Facts.print("heard", describe(heard));
        }
        Jmx.awaitFrames(5);
        Jmx.snapshot("destroyed");
    }

    static void draw(Device device, Scene scene, int frames, String... labels) {
        new Frames(device, 2).run(frames, commands -> {
            for (String label : labels) {
                scene.draw(commands, label);
            }
        });
    }

    static void listen(String bean, NotificationListener listener) throws JMException {
        SERVER.addNotificationListener(new ObjectName(bean), listener, null, null);
    }

    private static List<CompositeData> listen(String bean) throws JMException {
        List<CompositeData> reports = new CopyOnWriteArrayList<>();
        listen(bean, (notification, handback) -> {
            if (notification.getType().equals("gpupass.report")) {
                reports.add((CompositeData) notification.getUserData());
            }
            throw new IllegalStateException("A listener's own fault");
        });
        return reports;
    }

    private static long frames(String report) {
        return (long) ((CompositeData) Jmx.attribute(Jmx.BEAN, report)).get("frames");
    }

    private static List<String> describe(List<CompositeData> reports) {
        return reports.stream()
                .map(it -> it.get("deviceNumber") + "#" + it.get("frame"))
                .toList();
    }

    private static List<String> framesSince(long frame) throws JMException {
        Object frames =
                SERVER.invoke(new ObjectName(Jmx.BEAN), "framesSince", new Object[] {frame}, new String[] {"long"});
        List<String> texts = new ArrayList<>();
        for (CompositeData one : (CompositeData[]) frames) {
            texts.add(
                    one.get("previous") + ">" + one.get("frame") + "x" + ((CompositeData[]) one.get("passes")).length);
        }
        return texts;
    }
}
