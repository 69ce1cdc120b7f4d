package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;
import static org.lwjgl.system.MemoryUtil.memPutInt;
import static org.lwjgl.system.MemoryUtil.memPutLong;

import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkInstanceCreateInfo;

/**
 * A copy of the host's create info for an instance or a device, to which the agent adds. Its {@code pNext} chain starts
 * with structs of ours, which may be changed, and goes on with the host's, which are only read.
 */
class CreateRequest implements AutoCloseable {
    private static final String PROPERTIES_2 = "VK_KHR_get_physical_device_properties2";
    private static final StructArray INSTANCE_EXTENSIONS =
            new StructArray(VkInstanceCreateInfo.ENABLEDEXTENSIONCOUNT, VkInstanceCreateInfo.PPENABLEDEXTENSIONNAMES);
    private static final StructArray DEVICE_EXTENSIONS =
            new StructArray(VkDeviceCreateInfo.ENABLEDEXTENSIONCOUNT, VkDeviceCreateInfo.PPENABLEDEXTENSIONNAMES);

    final Arena arena = new Arena();

    /** The address of the create info that the driver is to get. */
    final long copy;

    private final long original;
    private final int bytes;
    private final StructArray names;
    private long lastOwn;

    /** Without an original, the request starts empty. */
    CreateRequest(long original, boolean ofDevice) {
        this.original = original;
        bytes = ofDevice ? VkDeviceCreateInfo.SIZEOF : VkInstanceCreateInfo.SIZEOF;
        names = ofDevice ? DEVICE_EXTENSIONS : INSTANCE_EXTENSIONS;
        copy = arena.copy(original, bytes);
        lastOwn = copy;
    }

    /** Makes the additions. An instance of Vulkan 1.0 gets what every device extension that the agent uses depends on. */
    void extend() {
        long application = longAt(copy, VkInstanceCreateInfo.PAPPLICATIONINFO);
        if (intAt(application, Layout.APPLICATION_INFO__API_VERSION) < Hardware.VULKAN_1_1
                && !extensions().contains(PROPERTIES_2)
                && Hardware.offeredExtensions(null).contains(PROPERTIES_2)) {
            addExtension(PROPERTIES_2);
        }
    }

    /** False if the host gave a count of extensions but no names. That must stay as it is, so that LWJGL refuses it. */
    boolean isWellFormed() {
        return names.count(copy) == intAt(copy, names.countOffset());
    }

    /** Every addition changes the create info itself, if only a pointer in it. */
    boolean isChanged() {
        return !MemoryUtil.memByteBuffer(copy, bytes).equals(MemoryUtil.memByteBuffer(original, bytes));
    }

    /** Makes the copy the host's own request again. */
    void withdraw() {
        MemoryUtil.memCopy(original, copy, bytes);
    }

    List<String> extensions() {
        List<String> all = new ArrayList<>();
        for (int i = 0; i < names.count(copy); i++) {
            all.add(Native.TEXT.decode(names.get(copy, i)));
        }
        return all;
    }

    /** Appends an extension, unless the request has it. The host's own names are passed on unchanged. */
    void addExtension(String extension) {
        if (extensions().contains(extension)) {
            return;
        }
        int count = names.count(copy);
        long longer = arena.allocate((count + 1L) * Long.BYTES);
        for (int i = 0; i <= count; i++) {
            memPutLong(longer + (long) i * Long.BYTES, i < count ? names.get(copy, i) : arena.ascii(extension));
        }
        memPutInt(copy + names.countOffset(), count + 1);
        memPutLong(copy + names.addressOffset(), longer);
    }

    /** Adds a zeroed struct to the chain. No struct there may hold the same features (02830). */
    long addStruct(int type, int size) {
        lastOwn = arena.chain(lastOwn, size, type);
        return lastOwn;
    }

    /**
     * Returns our copy of the chain's struct of this type. Every struct before it must be copied too, so it returns zero
     * if the size of one is unknown.
     */
    long editable(int type) {
        for (long link = copy; link != lastOwn; ) {
            link = Native.next(link);
            if (intAt(link, 0) == type) {
                return link;
            }
        }
        while (intAt(lastOwn, 0) != type) {
            long hosts = Native.next(lastOwn);
            int size = StructSizes.of(intAt(hosts, 0), extensions());
            if (size == 0) {
                return 0;
            }
            memPutLong(lastOwn + Layout.BASE_IN_STRUCTURE__P_NEXT, arena.copy(hosts, size));
            lastOwn = Native.next(lastOwn);
        }
        return lastOwn;
    }

    @Override
    public void close() {
        arena.close();
    }
}
