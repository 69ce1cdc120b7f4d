package io.gpupass.it.names;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Setup;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A render graph: one loop begins every pass. Its targets follow a window, except for the shadow map. */
public final class Graph {
    private static final int[] WINDOW_SIZES = {32, 16, 64, 48, 32};
    public static final int TOTAL_FRAMES = WINDOW_SIZES.length * FRAMES;

    private final Device device;
    private final Canvas shadow;
    private final Pool pool;
    private final VkCommandBuffer commands;
    private final List<Canvas> sized = new ArrayList<>();

    private Graph(Device device) {
        this.device = device;
        shadow = Canvas.create(device, 64);
        pool = new Pool(device);
        commands = pool.primary();
    }

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        scenarios.run("every frame", TOTAL_FRAMES, device -> new Graph(device).run(true));
        scenarios.run("once", TOTAL_FRAMES, device -> new Graph(device).run(false));
    }

    private void run(boolean everyFrame) {
        for (int i = 0; i < WINDOW_SIZES.length; i++) {
            resize(WINDOW_SIZES[i]);
            if (everyFrame) {
                new Frames(device, 2).run(FRAMES, this::execute);
                continue;
            }
            // As in the tutorials, the recording is reached by one way at the start and by others later.
            if (i == 0) {
                init();
            } else if (i % 2 == 0) {
                afterAcquire();
            } else {
                afterPresent();
            }
            Scenarios.lockstep(device, frame -> device.queue().submit(commands));
        }
        sized.forEach(Canvas::close);
        shadow.close();
    }

    private void resize(int size) {
        sized.forEach(Canvas::close);
        sized.clear();
        sized.add(Canvas.create(device, size));
        sized.add(Canvas.create(device, size, VK_FORMAT_R16G16B16A16_SFLOAT));
        sized.add(Canvas.create(device, size / 2));
        sized.add(Canvas.create(device, size / 2));
    }

    private void init() {
        pool.record(commands, 0, this::execute);
    }

    private void afterAcquire() {
        pool.record(commands, 0, this::execute);
    }

    private void afterPresent() {
        pool.record(commands, 0, this::execute);
    }

    private void execute(VkCommandBuffer into) {
        for (int i = -1; i < sized.size(); i++) {
            (i < 0 ? shadow : sized.get(i)).clear(into);
        }
    }
}
