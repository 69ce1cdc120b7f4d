package io.gpupass.vulkan.lwjgl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.lwjgl.system.Struct;
import org.lwjgl.vulkan.VkPhysicalDevice16BitStorageFeatures;
import org.lwjgl.vulkan.VkPhysicalDevice4444FormatsFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceMeshShaderFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceRayTracingPipelineFeaturesKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceSynchronization2Features;
import org.lwjgl.vulkan.VkPhysicalDeviceTextureCompressionASTCHDRFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;

class StructSizesTest {
    @Test
    void coreStructsNeedNoExtension() {
        assertSize(VkPhysicalDeviceVulkan12Features.calloc().sType$Default());
        assertSize(VkPhysicalDeviceVulkan13Features.calloc().sType$Default());
        assertSize(VkPhysicalDevice16BitStorageFeatures.calloc().sType$Default());
        assertSize(VkPhysicalDeviceTextureCompressionASTCHDRFeatures.calloc().sType$Default());
        assertSize(VkPhysicalDeviceSynchronization2Features.calloc().sType$Default());
    }

    @Test
    void anExtensionsStructsAreFoundThroughItsName() {
        assertSize(
                VkPhysicalDeviceRayTracingPipelineFeaturesKHR.calloc().sType$Default(), "VK_KHR_ray_tracing_pipeline");
        assertSize(VkPhysicalDevice4444FormatsFeaturesEXT.calloc().sType$Default(), "VK_EXT_4444_formats");
        assertSize(
                VkPhysicalDeviceMeshShaderFeaturesEXT.calloc().sType$Default(),
                "VK_KHR_swapchain",
                "VK_EXT_mesh_shader");
    }

    @Test
    void whatIsUnknownHasNoSize() {
        assertThat(StructSizes.of(123_456_789, List.of("VK_KHR_swapchain", "VK_NEW_thing", "", "_", "no/such.name")))
                .isZero();
    }

    private static void assertSize(Struct<?> struct, String... extensions) {
        try {
            assertThat(StructSizes.of(Native.intAt(struct.address(), 0), List.of(extensions)))
                    .as(struct.getClass().getSimpleName())
                    .isEqualTo(struct.sizeof());
        } finally {
            struct.free();
        }
    }
}
