package io.gpupass.it.objects;

import static io.gpupass.it.objects.Ledger.step;
import static org.lwjgl.util.vma.Vma.vmaAllocateMemoryForBuffer;
import static org.lwjgl.util.vma.Vma.vmaAllocateMemoryPages;
import static org.lwjgl.util.vma.Vma.vmaBindBufferMemory;
import static org.lwjgl.util.vma.Vma.vmaCreateAllocator;
import static org.lwjgl.util.vma.Vma.vmaCreateBuffer;
import static org.lwjgl.util.vma.Vma.vmaCreateImage;
import static org.lwjgl.util.vma.Vma.vmaDestroyAllocator;
import static org.lwjgl.util.vma.Vma.vmaDestroyBuffer;
import static org.lwjgl.util.vma.Vma.vmaFreeMemory;
import static org.lwjgl.util.vma.Vma.vmaFreeMemoryPages;
import static org.lwjgl.vulkan.VK11.VK_BUFFER_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK11.VK_FORMAT_R8G8B8A8_UNORM;
import static org.lwjgl.vulkan.VK11.VK_IMAGE_TYPE_2D;
import static org.lwjgl.vulkan.VK11.VK_IMAGE_USAGE_SAMPLED_BIT;
import static org.lwjgl.vulkan.VK11.VK_OBJECT_TYPE_BUFFER;
import static org.lwjgl.vulkan.VK11.VK_OBJECT_TYPE_DEVICE_MEMORY;
import static org.lwjgl.vulkan.VK11.VK_OBJECT_TYPE_IMAGE;
import static org.lwjgl.vulkan.VK11.VK_SAMPLE_COUNT_1_BIT;
import static org.lwjgl.vulkan.VK11.vkAllocateMemory;
import static org.lwjgl.vulkan.VK11.vkBindBufferMemory;
import static org.lwjgl.vulkan.VK11.vkBindImageMemory2;
import static org.lwjgl.vulkan.VK11.vkCreateBuffer;
import static org.lwjgl.vulkan.VK11.vkCreateImage;
import static org.lwjgl.vulkan.VK11.vkDestroyBuffer;
import static org.lwjgl.vulkan.VK11.vkDestroyImage;
import static org.lwjgl.vulkan.VK11.vkFreeMemory;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Vk;
import io.gpupass.it.probe.Facts;
import java.nio.LongBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocatorCreateInfo;
import org.lwjgl.util.vma.VmaVulkanFunctions;
import org.lwjgl.vulkan.VkBindImageMemoryInfo;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;

/**
 * Makes Vulkan objects by itself and through VMA. Their sizes are multiples of any alignment that lavapipe asks for.
 * With the argument {@code late} it makes its allocator first, and then waits for the test to attach the agent.
 */
public final class VulkanObjectsHost {
    private static final int PAGE = 4096;

    private final Device device;
    private final VkDevice vk;
    private final MemoryStack arena;
    private final PointerBuffer allocation;
    private final LongBuffer handle;
    private final long allocator;

    private VulkanObjectsHost(Device device) {
        this.device = device;
        vk = device.vk();
        arena = device.arena();
        allocation = arena.mallocPointer(1);
        handle = arena.mallocLong(1);
        VmaAllocatorCreateInfo info = VmaAllocatorCreateInfo.calloc(arena)
                .instance(device.instance().vk())
                .physicalDevice(device.instance().physical())
                .device(vk)
                .pVulkanFunctions(
                        VmaVulkanFunctions.calloc(arena).set(device.instance().vk(), vk));
        Vk.check(vmaCreateAllocator(info, allocation));
        allocator = device.own(allocation.get(0), it -> vmaDestroyAllocator(it));
    }

    public static void main(String[] args) {
        try (Device device = Setup.vulkan13().open()) {
            VulkanObjectsHost host = new VulkanObjectsHost(device);
            if (args.length > 0) {
                Facts.print("ready", true);
                Facts.awaitTest();
            }
            host.block();
            host.throughVma();
            host.withoutBytes();
            Facts.print("budget", Ledger.item("budgetBytes"));
        }
        Ledger.printTotals("ended");
    }

    private void block() {
        long[] block = new long[1];
        step("block", () -> allocate(block));
        device.name(VK_OBJECT_TYPE_DEVICE_MEMORY, block[0], "heap");
        long[] parts = new long[2];
        step("divided", () -> divide(block[0], parts));
        device.name(VK_OBJECT_TYPE_BUFFER, parts[0], "mesh");
        device.name(VK_OBJECT_TYPE_IMAGE, parts[1], "sky");
        Ledger.printSite("heap");
        Ledger.printSite("mesh");
        Ledger.printSite("sky");
        step("partsDestroyed", () -> {
            vkDestroyBuffer(vk, parts[0], null);
            vkDestroyImage(vk, parts[1], null);
        });
        step("blockFreed", () -> vkFreeMemory(vk, block[0], null));
    }

    private void allocate(long[] block) {
        Vk.check(vkAllocateMemory(
                vk, VkMemoryAllocateInfo.calloc(arena).sType$Default().allocationSize(64 * PAGE), null, block));
    }

    private void divide(long block, long[] parts) {
        Vk.check(vkCreateBuffer(vk, buffer(2), null, handle));
        parts[0] = handle.get(0);
        Vk.check(vkBindBufferMemory(vk, parts[0], block, 0));
        Vk.check(vkCreateImage(vk, image(), null, handle));
        parts[1] = handle.get(0);
        Vk.check(vkBindImageMemory2(
                vk,
                VkBindImageMemoryInfo.calloc(1, arena)
                        .sType$Default()
                        .image(parts[1])
                        .memory(block)
                        .memoryOffset(32 * PAGE)));
    }

    private void throughVma() {
        VmaAllocationCreateInfo anywhere = VmaAllocationCreateInfo.calloc(arena);
        step("vmaBuffer", () -> vmaBuffer(anywhere));
        device.name(VK_OBJECT_TYPE_BUFFER, handle.get(0), "chunk");
        Ledger.printSite("chunk");
        step("vmaBufferDestroyed", () -> vmaDestroyBuffer(allocator, handle.get(0), allocation.get(0)));
        step("vmaImage", () -> Vk.check(vmaCreateImage(allocator, image(), anywhere, handle, allocation, null)));
        step("vmaImageAlone", () -> vkDestroyImage(vk, handle.get(0), null));
        step("vmaImageFreed", () -> vmaFreeMemory(allocator, allocation.get(0)));

        long buffer = Vk.create(out -> vkCreateBuffer(vk, buffer(5), null, out));
        step(
                "vmaAllocation",
                () -> Vk.check(vmaAllocateMemoryForBuffer(allocator, buffer, anywhere, allocation, null)));
        step("vmaBound", () -> Vk.check(vmaBindBufferMemory(allocator, allocation.get(0), buffer)));
        step("vmaBothDestroyed", () -> vmaDestroyBuffer(allocator, buffer, allocation.get(0)));

        PointerBuffer pages = arena.mallocPointer(3);
        VkMemoryRequirements page = VkMemoryRequirements.calloc(arena).set(PAGE, PAGE, 1);
        step("vmaPages", () -> Vk.check(vmaAllocateMemoryPages(allocator, page, anywhere, pages, null)));
        step("vmaPagesFreed", () -> vmaFreeMemoryPages(allocator, pages));
    }

    private void vmaBuffer(VmaAllocationCreateInfo where) {
        Vk.check(vmaCreateBuffer(allocator, buffer(3), where, handle, allocation, null));
    }

    /** To time the dispatches, the agent makes pools, buffers and memory of its own. */
    private void withoutBytes() {
        Buffer data = Buffer.create(device, PAGE);
        Compute[] kernel = new Compute[1];
        step(
                "pipelineAndPool",
                () -> kernel[0] = Compute.create(device, data, "layout(local_size_x = 1) in; void main() {}"));
        Frames frames = new Frames(device, 1);
        step("timed", () -> frames.run(20, commands -> kernel[0].dispatch(commands, 1)));
    }

    private VkBufferCreateInfo buffer(int pages) {
        return VkBufferCreateInfo.calloc(arena)
                .sType$Default()
                .size((long) pages * PAGE)
                .usage(VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    }

    /** Its texels fill four pages. */
    private VkImageCreateInfo image() {
        return VkImageCreateInfo.calloc(arena)
                .sType$Default()
                .imageType(VK_IMAGE_TYPE_2D)
                .format(VK_FORMAT_R8G8B8A8_UNORM)
                .extent(it -> it.set(64, 64, 1))
                .mipLevels(1)
                .arrayLayers(1)
                .samples(VK_SAMPLE_COUNT_1_BIT)
                .usage(VK_IMAGE_USAGE_SAMPLED_BIT);
    }
}
