package io.gpupass.it.faults;

import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_GRAPHICS;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_FRAGMENT_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdCopyBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdDraw;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;
import static org.lwjgl.vulkan.VK10.vkQueueWaitIdle;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Glsl;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Shader;
import io.gpupass.it.kit.Target;
import io.gpupass.it.probe.Facts;
import java.util.ArrayDeque;
import java.util.Deque;
import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A small Vulkan renderer with the fault that its argument names. */
public final class VulkanFaults {
    private static final int MAP_BYTES = 32 << 20;

    private final Fault fault;
    private final Device device;
    private final RenderPass main;
    private final RenderPass glow;
    private final Graphics flat;
    private final Graphics heavy;
    private final Buffer staging;
    private final Buffer map;
    private final VkBufferCopy.Buffer wholeMap;
    private final Shader vertex = Graphics.vertex();
    private final Deque<Shader> effects = new ArrayDeque<>();
    private int frame;

    private VulkanFaults(Fault fault, Device device) {
        this.fault = fault;
        this.device = device;
        main = new RenderPass(device, Target.create(device, 128));
        glow = new RenderPass(device, Target.create(device, 128));
        flat = Graphics.create(device, main);
        heavy = Graphics.create(device, main, 0, Graphics.heavy(Fault.HEAVY_ROUNDS));
        staging = Buffer.create(device, MAP_BYTES);
        map = Buffer.local(device, MAP_BYTES);
        wholeMap = VkBufferCopy.calloc(1, device.arena()).size(MAP_BYTES);
        for (int i = 0; fault == Fault.SHADERS && i < fault.frames; i++) {
            if (Fault.strikes(i)) {
                String source = "layout(location = 0) out vec4 colour;\n" + Shaders.unrolled(3000, "colour");
                effects.add(Glsl.compile(VK_SHADER_STAGE_FRAGMENT_BIT, source));
            }
        }
    }

    public static void main(String[] args) {
        try (Device device = Setup.vulkan10().open()) {
            VulkanFaults game = new VulkanFaults(Fault.valueOf(args[0]), device);
            new Frames(device, 2).run(game.fault.frames, game::render);
        }
    }

    private void render(VkCommandBuffer commands) {
        switch (fault) {
            case PASS -> drawGlow(commands);
            case JAVA -> findPaths();
            case STALL -> pick(commands);
            case UPLOAD -> updateMap(commands);
            case STUTTER -> loadChunk();
            case SHADERS -> makeEffect();
            case LEAK -> makeLabel();
            default -> {}
        }
        main.begin(commands);
        flat.draw(commands);
        switch (fault) {
            case DRAW -> drawWater(commands);
            case DRAWS -> drawBullets(commands);
            default -> {}
        }
        vkCmdEndRenderPass(commands);
        fault.limit();
        frame++;
    }

    private void drawGlow(VkCommandBuffer commands) {
        glow.begin(commands);
        heavy.draw(commands);
        Facts.printLineAbove(fault == Fault.PASS ? "line" : "glow");
        vkCmdEndRenderPass(commands);
    }

    private void drawWater(VkCommandBuffer commands) {
        heavy.draw(commands);
        Facts.printLineAbove("line");
    }

    private void findPaths() {
        for (long end = Work.after(25); Work.isBefore(end); ) {
            Work.PATH.matcher(Work.MAZE).find();
            Facts.printLineAbove("line");
        }
    }

    private void drawBullets(VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, flat.handle());
        for (int i = 0; i < 12_000; i++) {
            // Two vertices make no triangle, so the draws cost nothing but their number.
            vkCmdDraw(commands, 2, 1, 0, 0);
            Facts.printLineAbove("line");
        }
    }

    /** The GPU then idles while the thread thinks, and the thread while the GPU draws. */
    private void pick(VkCommandBuffer commands) {
        long startNanos = System.nanoTime();
        vkQueueWaitIdle(device.queue().vk());
        Facts.printLineAbove("line");
        for (long end = Work.aboutHalfAsLongAgain(startNanos, frame); Work.isBefore(end); ) {
            Thread.onSpinWait();
        }
        drawGlow(commands);
    }

    private void updateMap(VkCommandBuffer commands) {
        for (int i = 0; i < 22; i++) {
            device.barrier(commands);
            vkCmdCopyBuffer(commands, staging.handle(), map.handle(), wholeMap);
            Facts.printLineAbove("line");
        }
    }

    private void loadChunk() {
        if (Fault.strikes(frame)) {
            for (long end = Work.after(200); Work.isBefore(end); ) {
                Work.PATH.matcher(Work.MAZE).find();
                Facts.printLineAbove("line");
            }
        }
    }

    private void makeEffect() {
        if (Fault.strikes(frame)) {
            Graphics.create(device, main, 0, vertex, effects.remove());
            Facts.printLineAbove("line");
        }
    }

    private void makeLabel() {
        Buffer.local(device, 4096);
        Facts.printLineAbove("line");
    }
}
