package io.gpupass.it.rules;

import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_RENDER_PASS;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;

import com.sun.management.ThreadMXBean;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import io.gpupass.it.rules.Things.Mesh;
import java.lang.management.ManagementFactory;
import java.nio.CharBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Draws the same pass from methods that rules name, in one scenario after another. With an argument it
 * measures its allocation instead. Only the agent reads some arguments. */
@SuppressWarnings("UnusedVariable")
public final class Painter {
    public static final int FRAMES = 4;
    public static final int BLOCKS = 5;
    public static final int BLOCK_FRAMES = 60;

    private final String title = "painter";
    private final RuntimeException failure = new IllegalStateException("the method failed");
    private final Device device;
    private final Scene scene;
    private final Compute kernel;
    private final Frames frames;
    private final Label label;
    private final Object[] values = {
        new Things.Derived("inherited"),
        new Things.Computed(),
        new Things.Counted(),
        new Things.Measured(),
        new Mesh(Things.Quality.HIGH),
        new Mesh(1_000_000L),
        new Mesh(CharBuffer.wrap("two\nlines|")),
        new Mesh(new Things.Opaque()),
        new Mesh(null),
        new Things.Failing()
    };
    private int caught;

    private Painter(Device device) {
        this.device = device;
        scene = Scene.create(device);
        kernel = Compute.counter(device);
        frames = new Frames(device, 1);
        label = new Label(device, "label");
        device.name(VK_OBJECT_TYPE_RENDER_PASS, scene.pass().handle(), "object");
    }

    public static void main(String[] args) {
        try (Device device = Setup.vulkan13().open()) {
            Painter painter = new Painter(device);
            if (args.length > 0) {
                Consumer<VkCommandBuffer> frame = painter::namedFrame;
                Facts.print("bytes", fewestBytes(() -> painter.frames.run(BLOCK_FRAMES, frame)));
                return;
            }
            // Only the first frame is sure to have all its draws sampled.
            painter.scenario("tags", new Tagged(device, painter.scene, painter.kernel)::frame);
            painter.scenario("values", painter::values);
            painter.scenario("nesting", painter::nesting);
            painter.scenario("throwing", painter::throwing);
            painter.scenario("threads", painter::threads);
            painter.scenario("kotlin", painter::kotlin);
            Facts.print("caught", painter.caught);
            Facts.print("tagBytes", fewestBytes(painter::tagsAlone));
        }
    }

    private void scenario(String name, Consumer<VkCommandBuffer> frame) {
        frames.run(FRAMES, frame);
        Jmx.scenario(name, FRAMES);
    }

    private void namedFrame(VkCommandBuffer commands) {
        values(commands);
        nesting(commands);
        throwing(commands);
    }

    /** It makes no draw, since a sampled draw allocates for its stack walk. */
    private void tagsAlone() {
        for (int call = 0; call < BLOCK_FRAMES; call++) {
            for (Object value : values) {
                if (value instanceof Mesh mesh) {
                    Tagged.bind(mesh);
                }
            }
        }
    }

    private static long fewestBytes(Runnable work) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long fewest = Long.MAX_VALUE;
        for (int block = 0; block < BLOCKS; block++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            work.run();
            fewest = Math.min(fewest, threads.getCurrentThreadAllocatedBytes() - before);
        }
        return fewest;
    }

    private void values(VkCommandBuffer commands) {
        for (Object value : values) {
            paint(value, commands);
        }
        paint(null, commands);
        cascade(2.5, 7, commands);
        own(commands);
        Tiles.fill(scene, commands);
    }

    private void paint(@Nullable Object thing, VkCommandBuffer commands) {
        scene.draw(commands);
    }

    private synchronized long cascade(double split, int index, VkCommandBuffer commands) {
        scene.draw(commands);
        return index;
    }

    private void own(VkCommandBuffer commands) {
        scene.draw(commands);
    }

    private void nesting(VkCommandBuffer commands) {
        label.begin(commands);
        stage("outer", commands, true);
        Label.end(commands);
        // As in kool, a pass is ended only by the method that begins the next.
        open("first", commands, false);
        open("second", commands, true);
        vkCmdEndRenderPass(commands);
        compute("cull", commands);
        compute("cull", commands);
        compute("sort", commands);
    }

    private void stage(String name, VkCommandBuffer commands) {
        stage(name, commands, false);
    }

    private void stage(String name, VkCommandBuffer commands, boolean nests) {
        if (nests) {
            stage("inner", commands);
            label.begin(commands);
            scene.draw(commands);
            stage("last", commands);
            Label.end(commands);
        }
        scene.draw(commands);
    }

    private void open(String name, VkCommandBuffer commands, boolean endsPrevious) {
        if (endsPrevious) {
            vkCmdEndRenderPass(commands);
        }
        scene.pass().begin(commands);
    }

    private void compute(String name, VkCommandBuffer commands) {
        device.barrier(commands);
        kernel.dispatch(commands, 1);
    }

    private void throwing(VkCommandBuffer commands) {
        try {
            fail(commands);
        } catch (IllegalStateException e) {
            caught += e == failure ? 1 : 0;
        }
        scene.draw(commands);
    }

    private void fail(VkCommandBuffer commands) {
        try {
            throw failure;
        } catch (IllegalStateException ownHandler) {
            scene.draw(commands);
        }
        throw failure;
    }

    private void threads(VkCommandBuffer commands) {
        delegate(commands);
    }

    private void delegate(VkCommandBuffer commands) {
        CompletableFuture.runAsync(() -> scene.draw(commands)).join();
        scene.draw(commands);
    }

    private void kotlin(VkCommandBuffer commands) {
        SkyKt.draw(scene, commands);
        new Companion().blur$engine_core(scene, commands);
    }

    private static final class Tiles {
        static void fill(Scene scene, VkCommandBuffer commands) {
            scene.draw(commands);
        }
    }

    /** What Kotlin makes of the functions of a file Sky.kt. */
    private static final class SkyKt {
        static void draw(Scene scene, VkCommandBuffer commands) {
            scene.draw(commands);
        }
    }

    /** What Kotlin makes of a companion with an internal function and an internal property. */
    @SuppressWarnings({"UnusedMethod", "EffectivelyPrivate"})
    private static final class Companion {
        public String getKind$engine_core() {
            return "gaussian";
        }

        public void blur$engine_core(Scene scene, VkCommandBuffer commands) {
            scene.draw(commands);
        }
    }
}
