package io.gpupass.it.cli;

import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;

import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A program written for release 0.1.0, which uses only what that release has. It expects windows of 30 frames. */
public final class Released {
    public static final int FRAMES = 150;
    public static final int WINDOW = 30;
    public static final int STALLED_FRAME = 140;
    public static final int GROUPS = 3;
    public static final int MANY_SHADOWS = 40;

    private static final long STALL_MS = 600;

    private final Device device;
    private final Scene scene;
    private final Scene shadow;
    private final int shadows;
    private final Compute compute;
    private final Frames frames;

    /** A helper that {@code skip=} passes over. */
    private static final class Kernels {
        static void run(VkCommandBuffer commands, Compute compute) {
            compute.dispatch(commands, GROUPS);
        }
    }

    private Released(Device device, boolean slower) {
        this.device = device;
        scene = Scene.create(device);
        shadow = slower ? Scene.create(device, 32, Graphics.heavy(200)) : scene;
        shadows = slower ? MANY_SHADOWS : 2;
        compute = Compute.counter(device);
        frames = new Frames(device, 2);
    }

    public static void main(String[] args) throws JMException, InterruptedException {
        try (Device device = Setup.vulkan13().open()) {
            Released program = new Released(device, args[0].equals("slower"));
            if (args[0].equals("bean")) {
                program.drawAndUseTheBean();
            } else {
                program.frames.run(FRAMES, program::draw);
            }
        }
    }

    private void drawAndUseTheBean() throws JMException, InterruptedException {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName bean = new ObjectName("gpupass:type=PassTiming");
        List<String> heard = new CopyOnWriteArrayList<>();
        Jmx.await(Jmx.BEAN, () -> true);
        server.addNotificationListener(
                bean,
                (note, unused) -> heard.add(note.getType() + " " + ((CompositeData) note.getUserData()).get("frame")),
                null,
                null);

        frames.run(STALLED_FRAME - 1, this::draw);
        Thread.sleep(STALL_MS);
        frames.run(FRAMES - STALLED_FRAME + 1, this::draw);
        Jmx.await(Jmx.BEAN, () -> heard.size() == FRAMES / WINDOW);
        Facts.print("heard", heard);
        CompositeData[] kept =
                (CompositeData[]) server.invoke(bean, "framesSince", new Object[] {FRAMES - 2L}, new String[] {"long"});
        Facts.print("kept", Arrays.stream(kept).map(frame -> frame.get("frame")).toList());
        Jmx.scenario("drawn", FRAMES);

        Jmx.setEnabled(false);
        frames.run(WINDOW, this::draw);
        Jmx.snapshot("reset and paused");
    }

    private void draw(VkCommandBuffer commands) {
        simulate(commands);
        device.barrier(commands);
        Label.around(commands, "main", () -> {
            scene.pass().begin(commands);
            Label.around(commands, "opaque", () -> scene.pipeline().draw(commands));
            Label.around(commands, "glass", () -> scene.pipeline().draw(commands));
            vkCmdEndRenderPass(commands);
        });
        for (int i = 0; i < shadows; i++) {
            shadow.draw(commands, "shadow");
        }
    }

    private void simulate(VkCommandBuffer commands) {
        Kernels.run(commands, compute);
    }
}
