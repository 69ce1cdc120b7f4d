package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

import io.gpupass.model.CallCounter;
import io.gpupass.model.PassKind;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.support.LongMap;
import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.record.TrackedBuffer;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkImageCreateInfo;

/** Decodes the copies that count as uploads and read-backs. VMA does not say which device it serves, so one object serves all. */
final class CopyCalls {
    /** A region of the second form of a copy is one of the first, after an {@code sType} and a {@code pNext}. */
    private static final int HEADER = Layout.BUFFER_COPY_2__SRC_OFFSET;

    private static final int TRANSFER_USAGE =
            VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT;

    private final LongMap<TexelBlock> images = new LongMap<>();

    /** The buffers that no shader or draw can read. What is copied into one is meant for the host. */
    private final LongMap<Boolean> readBackBuffers = new LongMap<>();

    void created(Call call, long info, long handle) {
        if (call == Call.CREATE_IMAGE) {
            TexelBlock block = TexelBlock.of(intAt(info, VkImageCreateInfo.FORMAT));
            if (block != null) {
                images.put(handle, block);
            }
            return;
        }
        int usage = intAt(info, VkBufferCreateInfo.USAGE);
        if (usage != 0 && (usage & ~TRANSFER_USAGE) == 0) {
            readBackBuffers.put(handle, true);
        }
    }

    /** It takes no lock for an object that it does not know. */
    void destroyed(long objectType, long handle) {
        if (objectType == VK10.VK_OBJECT_TYPE_IMAGE && images.get(handle) != null) {
            images.remove(handle);
        } else if (objectType == VK10.VK_OBJECT_TYPE_BUFFER && readBackBuffers.get(handle) != null) {
            readBackBuffers.remove(handle);
        }
    }

    void before(TrackedBuffer buffer, Call call, long a, long b, long c) {
        CallCounter calls = buffer.recording.calls;
        long destination = a;
        switch (call) {
            case UPDATE_BUFFER -> calls.upload(b);
            case COPY_BUFFER -> copyBuffer(calls, a, (int) b, c, 0);
            case COPY_TO_IMAGE -> copyToImage(calls, a, (int) b, c, 0);
            case COPY_BUFFER_2 -> {
                destination = longAt(a, Layout.COPY_BUFFER_INFO_2__DST_BUFFER);
                copyBuffer(
                        calls,
                        destination,
                        intAt(a, Layout.COPY_BUFFER_INFO_2__REGION_COUNT),
                        longAt(a, Layout.COPY_BUFFER_INFO_2__P_REGIONS),
                        HEADER);
            }
            case COPY_TO_IMAGE_2 -> {
                destination = longAt(a, Layout.COPY_BUFFER_TO_IMAGE_INFO_2__DST_IMAGE);
                copyToImage(
                        calls,
                        destination,
                        intAt(a, Layout.COPY_BUFFER_TO_IMAGE_INFO_2__REGION_COUNT),
                        longAt(a, Layout.COPY_BUFFER_TO_IMAGE_INFO_2__P_REGIONS),
                        HEADER);
            }
            case COPY_FROM_IMAGE -> {
                destination = b == 0 ? a : longAt(a, b);
                calls.readbacks++;
            }
            default -> throw new IllegalArgumentException(call.name());
        }
        boolean toImage = call == Call.COPY_TO_IMAGE || call == Call.COPY_TO_IMAGE_2;
        buffer.transfer(PassKind.TRANSFER, toImage ? ObjectType.IMAGE : ObjectType.BUFFER, destination);
    }

    private void copyBuffer(CallCounter calls, long destination, int count, long regions, int header) {
        if (readBackBuffers.get(destination) != null) {
            calls.readbacks++;
            return;
        }
        long bytes = 0;
        for (long i = 0; i < count; i++) {
            bytes += longAt(regions, i * (header + VkBufferCopy.SIZEOF) + header + VkBufferCopy.SIZE);
        }
        calls.upload(bytes);
    }

    private void copyToImage(CallCounter calls, long image, int count, long regions, int header) {
        TexelBlock block = images.get(image);
        long bytes = 0;
        for (long i = 0; block != null && regions != 0 && i < count; i++) {
            long region = regions + i * (header + VkBufferImageCopy.SIZEOF) + header;
            long layers = region + VkBufferImageCopy.IMAGESUBRESOURCE;
            long extent = region + VkBufferImageCopy.IMAGEEXTENT;
            TexelBlock unit = intAt(layers, 0) == VK10.VK_IMAGE_ASPECT_STENCIL_BIT ? TexelBlock.STENCIL : block;
            bytes += unit.bytesOf(intAt(extent, 0), intAt(extent, Layout.EXTENT_2D__HEIGHT))
                    * intAt(extent, Layout.EXTENT_3D__DEPTH)
                    * Math.max(1, intAt(layers, Layout.IMAGE_SUBRESOURCE_LAYERS__LAYER_COUNT));
        }
        calls.upload(bytes);
    }
}
