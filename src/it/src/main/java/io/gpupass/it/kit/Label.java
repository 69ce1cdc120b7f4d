package io.gpupass.it.kit;

import static org.lwjgl.system.MemoryStack.stackPush;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.EXTDebugUtils;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDebugUtilsLabelEXT;

/** A debug-utils label, encoded once. */
public final class Label {
    private final VkDebugUtilsLabelEXT info;

    public Label(Device device, String text) {
        info = VkDebugUtilsLabelEXT.calloc(device.arena())
                .sType$Default()
                .pLabelName(device.arena().UTF8(text));
    }

    public VkDebugUtilsLabelEXT info() {
        return info;
    }

    public void begin(VkCommandBuffer commands) {
        EXTDebugUtils.vkCmdBeginDebugUtilsLabelEXT(commands, info);
    }

    /** Opens a region with a text that is used once. */
    public static void begin(VkCommandBuffer commands, String text) {
        try (MemoryStack stack = stackPush()) {
            EXTDebugUtils.vkCmdBeginDebugUtilsLabelEXT(
                    commands, VkDebugUtilsLabelEXT.calloc(stack).sType$Default().pLabelName(stack.UTF8(text)));
        }
    }

    public static void end(VkCommandBuffer commands) {
        EXTDebugUtils.vkCmdEndDebugUtilsLabelEXT(commands);
    }

    public static void around(VkCommandBuffer commands, String text, Runnable body) {
        begin(commands, text);
        body.run();
        end(commands);
    }
}
