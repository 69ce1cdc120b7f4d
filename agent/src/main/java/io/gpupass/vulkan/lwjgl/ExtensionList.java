package io.gpupass.vulkan.lwjgl;

import static org.lwjgl.system.MemoryUtil.memPutInt;
import static org.lwjgl.system.MemoryUtil.memPutLong;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;

/** The names of the extensions in a create info, by where its count and its array stand. */
record ExtensionList(int countOffset, int namesOffset) {
    static final ExtensionList OF_INSTANCE =
            new ExtensionList(VkInstanceCreateInfo.ENABLEDEXTENSIONCOUNT, VkInstanceCreateInfo.PPENABLEDEXTENSIONNAMES);
    static final ExtensionList OF_DEVICE =
            new ExtensionList(VkDeviceCreateInfo.ENABLEDEXTENSIONCOUNT, VkDeviceCreateInfo.PPENABLEDEXTENSIONNAMES);

    /** Returns the extensions that a device has, or without one, those that an instance may have. */
    static List<String> offered(@Nullable VkPhysicalDevice physical) {
        List<String> names = new ArrayList<>();
        try (Arena arena = new Arena()) {
            long count = arena.allocate(Integer.BYTES);
            boolean listed = enumerate(physical, count, 0) == VK_SUCCESS;
            long all = arena.allocate(listed ? (long) Native.intAt(count, 0) * VkExtensionProperties.SIZEOF : 0);
            listed = listed && enumerate(physical, count, all) >= VK_SUCCESS;
            for (int i = 0; listed && i < Native.intAt(count, 0); i++) {
                names.add(MemoryUtil.memASCII(all + (long) i * VkExtensionProperties.SIZEOF));
            }
        }
        return names;
    }

    /** Returns null if the host gave a count but no names. Such a request must stay as it is, so that LWJGL refuses it. */
    @Nullable
    List<String> read(long info) {
        List<String> names = new ArrayList<>();
        long given = Native.longAt(info, namesOffset);
        for (int i = 0; given != 0 && i < Native.intAt(info, countOffset); i++) {
            names.add(Native.TEXT.decode(Native.element(given, i)));
        }
        return names.size() == Native.intAt(info, countOffset) ? names : null;
    }

    /** Appends extensions to a create info of the agent's. The host's own names are passed on unchanged. */
    void append(long info, List<String> more, Arena arena) {
        int count = Native.intAt(info, countOffset);
        long given = Native.longAt(info, namesOffset);
        long names = arena.allocate((long) (count + more.size()) * Long.BYTES);
        for (int i = 0; i < count + more.size(); i++) {
            long name = i < count ? Native.element(given, i) : arena.ascii(more.get(i - count));
            memPutLong(names + (long) i * Long.BYTES, name);
        }
        memPutInt(info + countOffset, count + more.size());
        memPutLong(info + namesOffset, names);
    }

    private static int enumerate(@Nullable VkPhysicalDevice physical, long count, long properties) {
        return physical == null
                ? VK10.nvkEnumerateInstanceExtensionProperties(0, count, properties)
                : VK10.nvkEnumerateDeviceExtensionProperties(physical, 0, count, properties);
    }
}
