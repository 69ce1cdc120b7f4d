package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK13.*;

import java.util.Arrays;
import java.util.function.Consumer;
import org.lwjgl.vulkan.VkCommandBuffer;

/** The usual frame loop: a command buffer and a fence for each frame in flight, recorded anew every frame. */
public final class Frames {
    private final Queue queue;
    private final Pool pool;
    private final VkCommandBuffer[] buffers;
    private final Fence[] fences;
    private int current;

    public Frames(Device device, int inFlight) {
        queue = device.queue();
        pool = new Pool(device);
        buffers = new VkCommandBuffer[inFlight];
        fences = new Fence[inFlight];
        Arrays.setAll(buffers, i -> pool.primary());
        Arrays.setAll(fences, i -> new Fence(device));
    }

    /** Waits for the oldest frame and begins its buffer. */
    public VkCommandBuffer begin() {
        fences[current].await();
        return pool.begin(buffers[current], VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    }

    public void submit() {
        check(vkEndCommandBuffer(buffers[current]));
        queue.submit(buffers[current], fences[current].arm());
        current = (current + 1) % buffers.length;
    }

    /** Records and submits this many frames, and waits for the last. */
    public void run(int frames, Consumer<VkCommandBuffer> body) {
        for (int frame = 0; frame < frames; frame++) {
            body.accept(begin());
            submit();
        }
        for (Fence fence : fences) {
            fence.await();
        }
    }
}
