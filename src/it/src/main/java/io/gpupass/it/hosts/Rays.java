package io.gpupass.it.hosts;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.KHRAccelerationStructure.*;
import static org.lwjgl.vulkan.KHRRayTracingPipeline.*;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Binding;
import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Glsl;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Vk;
import io.gpupass.it.probe.Facts;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.KHRDeferredHostOperations;
import org.lwjgl.vulkan.VkAccelerationStructureBuildGeometryInfoKHR;
import org.lwjgl.vulkan.VkAccelerationStructureBuildRangeInfoKHR;
import org.lwjgl.vulkan.VkAccelerationStructureCreateInfoKHR;
import org.lwjgl.vulkan.VkAccelerationStructureGeometryKHR;
import org.lwjgl.vulkan.VkBufferDeviceAddressInfo;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCopyAccelerationStructureInfoKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceAccelerationStructureFeaturesKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceRayTracingPipelineFeaturesKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkRayTracingPipelineCreateInfoKHR;
import org.lwjgl.vulkan.VkRayTracingShaderGroupCreateInfoKHR;
import org.lwjgl.vulkan.VkStridedDeviceAddressRegionKHR;

/** A ray tracer with no render pass: builds and copies an acceleration structure, and traces directly and indirectly. */
public final class Rays {
    private static final int SIDE = 8;
    private static final int BYTES = 1 << 16;
    /** No device asks for a larger alignment of scratch memory or shader tables. */
    private static final int ALIGNMENT = 256;

    private static final int USAGE = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT
            | VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR
            | VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR
            | VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
    private static final String RAYGEN = """
            #extension GL_EXT_ray_tracing : require
            layout(binding = 0) buffer Data { uint count; };
            void main() { atomicAdd(count, 1u); }
            """;

    private Rays() {}

    public static void main(String[] args) {
        Setup setup = Setup.vulkan10()
                .api(VK_API_VERSION_1_2)
                .extensions(
                        VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                        VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME,
                        KHRDeferredHostOperations.VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME)
                .edit((info, stack) -> info.pNext(VkPhysicalDeviceVulkan12Features.calloc(stack)
                                .sType$Default()
                                .bufferDeviceAddress(true))
                        .pNext(VkPhysicalDeviceAccelerationStructureFeaturesKHR.calloc(stack)
                                .sType$Default()
                                .accelerationStructure(true))
                        .pNext(VkPhysicalDeviceRayTracingPipelineFeaturesKHR.calloc(stack)
                                .sType$Default()
                                .rayTracingPipeline(true)
                                .rayTracingPipelineTraceRaysIndirect(true)));
        new Scenarios(args, setup).run("rays", device -> {
            Buffer count = Buffer.create(device, Integer.BYTES);
            Scenarios.frames(device, builds(device).andThen(traces(device, count)));
            Facts.print("rays", count.bytes().getInt(0));
        });
    }

    private static Consumer<VkCommandBuffer> builds(Device device) {
        MemoryStack arena = device.arena();
        Region vertices = Region.create(device);
        vertices.bytes().putFloat(3 * Float.BYTES, 1).putFloat(7 * Float.BYTES, 1);
        VkAccelerationStructureGeometryKHR.Buffer geometry = VkAccelerationStructureGeometryKHR.calloc(1, arena)
                .sType$Default()
                .geometryType(VK_GEOMETRY_TYPE_TRIANGLES_KHR);
        geometry.geometry()
                .triangles()
                .sType$Default()
                .vertexFormat(VK_FORMAT_R32G32B32_SFLOAT)
                .vertexStride(3 * Float.BYTES)
                .maxVertex(2)
                .vertexData(it -> it.deviceAddress(vertices.address()))
                .indexType(VK_INDEX_TYPE_NONE_KHR);
        VkAccelerationStructureBuildGeometryInfoKHR.Buffer build = VkAccelerationStructureBuildGeometryInfoKHR.calloc(
                        1, arena)
                .sType$Default()
                .type(VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR)
                .geometryCount(1)
                .pGeometries(geometry)
                .dstAccelerationStructure(structure(device))
                .scratchData(it -> it.deviceAddress(Region.create(device).address()));
        PointerBuffer ranges = arena.pointers(
                VkAccelerationStructureBuildRangeInfoKHR.calloc(arena).primitiveCount(1));
        VkCopyAccelerationStructureInfoKHR copy = VkCopyAccelerationStructureInfoKHR.calloc(arena)
                .sType$Default()
                .src(build.dstAccelerationStructure())
                .dst(structure(device));
        return commands -> {
            Label.around(commands, "build", () -> {
                device.barrier(commands);
                vkCmdBuildAccelerationStructuresKHR(commands, build, ranges);
                device.barrier(commands);
                nvkCmdBuildAccelerationStructuresKHR(commands, 1, build.address(), ranges.address());
            });
            device.barrier(commands);
            Label.around(commands, "clone", () -> vkCmdCopyAccelerationStructureKHR(commands, copy));
        };
    }

    private static long structure(Device device) {
        VkAccelerationStructureCreateInfoKHR info = VkAccelerationStructureCreateInfoKHR.calloc(device.arena())
                .sType$Default()
                .buffer(Buffer.create(device, BYTES, USAGE).handle())
                .size(BYTES)
                .type(VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR);
        return device.own(
                Vk.create(out -> vkCreateAccelerationStructureKHR(device.vk(), info, null, out)),
                it -> vkDestroyAccelerationStructureKHR(device.vk(), it, null));
    }

    private static Consumer<VkCommandBuffer> traces(Device device, Buffer count) {
        MemoryStack arena = device.arena();
        Binding binding = Binding.create(device, count, VK_SHADER_STAGE_RAYGEN_BIT_KHR);
        long pipeline = pipeline(device, binding);
        Region table = Region.create(device);
        check(vkGetRayTracingShaderGroupHandlesKHR(device.vk(), pipeline, 0, 1, table.bytes()));
        VkStridedDeviceAddressRegionKHR raygen =
                VkStridedDeviceAddressRegionKHR.calloc(arena).set(table.address(), 64, 64);
        VkStridedDeviceAddressRegionKHR none = VkStridedDeviceAddressRegionKHR.calloc(arena);
        Region size = Region.create(device);
        size.bytes().putInt(0, SIDE).putInt(4, SIDE).putInt(8, 1);
        return commands -> {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, pipeline);
            binding.bind(commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR);
            Label.around(commands, "trace", () -> {
                for (int bounce = 0; bounce < 2; bounce++) {
                    device.barrier(commands);
                    vkCmdTraceRaysKHR(commands, raygen, none, none, none, SIDE, SIDE, 1);
                }
            });
            device.barrier(commands);
            Label.around(
                    commands,
                    "indirect",
                    () -> vkCmdTraceRaysIndirectKHR(commands, raygen, none, none, none, size.address()));
        };
    }

    private static long pipeline(Device device, Binding binding) {
        VkPipelineShaderStageCreateInfo.Buffer stages = VkPipelineShaderStageCreateInfo.calloc(1, device.arena());
        Glsl.compile(VK_SHADER_STAGE_RAYGEN_BIT_KHR, RAYGEN).fill(device, stages.get(0));
        VkRayTracingPipelineCreateInfoKHR.Buffer info = VkRayTracingPipelineCreateInfoKHR.calloc(1, device.arena())
                .sType$Default()
                .pStages(stages)
                .layout(binding.layout())
                .maxPipelineRayRecursionDepth(1)
                .pGroups(VkRayTracingShaderGroupCreateInfoKHR.calloc(1, device.arena())
                        .sType$Default()
                        .closestHitShader(VK_SHADER_UNUSED_KHR)
                        .anyHitShader(VK_SHADER_UNUSED_KHR)
                        .intersectionShader(VK_SHADER_UNUSED_KHR));
        return device.own(
                Vk.create(out ->
                        vkCreateRayTracingPipelinesKHR(device.vk(), VK_NULL_HANDLE, VK_NULL_HANDLE, info, null, out)),
                it -> vkDestroyPipeline(device.vk(), it, null));
    }

    /** Aligned memory that both the host and the device can address. */
    private record Region(long address, ByteBuffer bytes) {
        static Region create(Device device) {
            Buffer buffer = Buffer.create(device, BYTES + ALIGNMENT, USAGE);
            long address = vkGetBufferDeviceAddress(
                    device.vk(),
                    VkBufferDeviceAddressInfo.calloc(device.arena())
                            .sType$Default()
                            .buffer(buffer.handle()));
            int padding = Math.floorMod(-address, ALIGNMENT);
            return new Region(address + padding, MemoryUtil.memSlice(buffer.bytes(), padding, BYTES));
        }
    }
}
