package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkInstanceCreateInfo;

/** A copy of the host's create info for an instance or a device, to which the agent adds. The host's structs are only read. */
class CreateRequest {
    private static final String PROPERTIES_2 = "VK_KHR_get_physical_device_properties2";

    final Arena arena = new Arena();
    final long original;

    /** The address of the create info that the driver is to get. */
    final long copy;

    private final int bytes;

    CreateRequest(long original, int bytes) {
        this.original = original;
        this.bytes = bytes;
        copy = arena.copy(original, bytes);
    }

    /**
     * Adds {@code VK_KHR_get_physical_device_properties2} to an instance of Vulkan 1.0, because every device extension that
     * the agent uses depends on it. Returns null if there is nothing to add.
     */
    static @Nullable CreateRequest ofInstance(long info) {
        long application = longAt(info, VkInstanceCreateInfo.PAPPLICATIONINFO);
        List<String> given = ExtensionList.OF_INSTANCE.read(info);
        if (intAt(application, Layout.APPLICATION_INFO__API_VERSION) >= Hardware.VULKAN_1_1
                || given == null
                || given.contains(PROPERTIES_2)
                || !ExtensionList.offered(null).contains(PROPERTIES_2)) {
            return null;
        }
        CreateRequest request = new CreateRequest(info, VkInstanceCreateInfo.SIZEOF);
        ExtensionList.OF_INSTANCE.append(request.copy, List.of(PROPERTIES_2), request.arena);
        return request;
    }

    /** Makes the copy the host's own request again. Returns false if it had no additions. */
    boolean withdraw() {
        MemoryUtil.memCopy(original, copy, bytes);
        return true;
    }
}
