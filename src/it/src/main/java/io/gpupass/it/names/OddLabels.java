package io.gpupass.it.names;

import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import java.util.List;
import org.lwjgl.vulkan.EXTDebugUtils;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDebugUtilsLabelEXT;

/** Labels that no well-behaved program has. Some break Vulkan's rules, so it runs without the validation layer. */
public final class OddLabels {
    public static final int FLOOD_FRAMES = 600;
    public static final int FLOOD_LABELS_PER_FRAME = 100;

    private static final List<String> TEXTS = List.of(
            "тени 影",
            "a|b",
            "one\ntwo\r",
            "\u001b[31mred",
            "{} %s ${HOME}",
            "x".repeat(5_000) + "end",
            "x".repeat(5_000) + "END");

    private OddLabels() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan10());
        scenarios.run("texts", OddLabels::texts);
        scenarios.run("unbalanced", OddLabels::unbalanced);
        scenarios.run("flood", FLOOD_FRAMES, OddLabels::flood);
    }

    private static void texts(Device device) {
        Scene scene = Scene.create(device);
        Label invalid = new Label(device, "bad?");
        invalid.info().pLabelName(device.arena().bytes((byte) 'b', (byte) 0xFF, (byte) 'd', (byte) 0xC3, (byte) 0));
        Scenarios.frames(device, commands -> {
            TEXTS.forEach(text -> scene.draw(commands, text));
            scene.draw(commands, invalid);
            Label.begin(commands, "outer");
            // LWJGL's checks are off, or they would refuse this.
            VkDebugUtilsLabelEXT none =
                    VkDebugUtilsLabelEXT.calloc(device.arena()).sType$Default();
            EXTDebugUtils.vkCmdBeginDebugUtilsLabelEXT(commands, none);
            scene.draw(commands);
            Label.end(commands);
            Label.end(commands);
        });
    }

    private static void unbalanced(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        device.queue().submit(pool.record(0, Label::end));
        VkCommandBuffer leaking = pool.record(0, commands -> {
            Label.begin(commands, "a");
            scene.draw(commands);
        });
        Scenarios.lockstep(device, frame -> device.queue().submit(leaking));
    }

    private static void flood(Device device) {
        Buffer buffer = Buffer.create(device, Integer.BYTES);
        Scene scene = Scene.create(device);
        Frames frames = new Frames(device, 1);
        for (int frame = 0; frame < FLOOD_FRAMES; frame++) {
            VkCommandBuffer commands = frames.begin();
            scene.draw(commands, "steady");
            for (int i = 0; i < FLOOD_LABELS_PER_FRAME; i++) {
                // A number would be folded, so the frame is spelled in letters.
                Label.begin(commands, "frame " + (char) ('a' + frame / 26) + (char) ('a' + frame % 26) + " item " + i);
                vkCmdFillBuffer(commands, buffer.handle(), 0, Integer.BYTES, i);
                Label.end(commands);
            }
            frames.submit();
        }
    }
}
