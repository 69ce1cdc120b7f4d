package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

import io.gpupass.model.PassKind;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.support.LongMap;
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

    void created(long objectType, long info, long handle) {
        if (objectType == VK10.VK_OBJECT_TYPE_IMAGE) {
            TexelBlock block = TexelBlock.of(intAt(info, VkImageCreateInfo.FORMAT));
            if (block != null) {
                images.put(handle, block);
            }
        } else if (objectType == VK10.VK_OBJECT_TYPE_BUFFER) {
            int usage = intAt(info, VkBufferCreateInfo.USAGE);
            if (usage != 0 && (usage & ~TRANSFER_USAGE) == 0) {
                readBackBuffers.put(handle, true);
            }
        }
    }

    void destroyed(long objectType, long handle) {
        if (objectType == VK10.VK_OBJECT_TYPE_IMAGE) {
            images.remove(handle);
        } else if (objectType == VK10.VK_OBJECT_TYPE_BUFFER) {
            readBackBuffers.remove(handle);
        }
    }

    /** The second form of a copy has the same three arguments in a struct. */
    void copyBuffer2(TrackedBuffer buffer, long info) {
        long destination = longAt(info, Layout.COPY_BUFFER_INFO_2__DST_BUFFER);
        copyBuffer(buffer, destination, Layout.BUFFER_REGIONS.count(info), Layout.BUFFER_REGIONS.at(info, 0), HEADER);
    }

    void copyToImage2(TrackedBuffer buffer, long info) {
        long image = longAt(info, Layout.COPY_BUFFER_TO_IMAGE_INFO_2__DST_IMAGE);
        copyToImage(buffer, image, Layout.IMAGE_REGIONS.count(info), Layout.IMAGE_REGIONS.at(info, 0), HEADER);
    }

    void copyBuffer(TrackedBuffer buffer, long destination, long count, long regions, int header) {
        buffer.transfer(PassKind.TRANSFER, ObjectType.BUFFER, destination);
        if (readBackBuffers.get(destination) != null) {
            buffer.recording.calls.readbacks++;
            return;
        }
        long bytes = 0;
        for (long i = 0; i < count; i++) {
            bytes += longAt(regions, i * (header + VkBufferCopy.SIZEOF) + header + VkBufferCopy.SIZE);
        }
        buffer.recording.calls.upload(bytes);
    }

    void copyToImage(TrackedBuffer buffer, long image, long count, long regions, int header) {
        buffer.transfer(PassKind.TRANSFER, ObjectType.IMAGE, image);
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
        buffer.recording.calls.upload(bytes);
    }
}
