package io.gpupass.demo.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineColorBlendAttachmentState;
import org.lwjgl.vulkan.VkPipelineColorBlendStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineDepthStencilStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineDynamicStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineInputAssemblyStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineMultisampleStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRasterizationStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkPipelineVertexInputStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineViewportStateCreateInfo;
import org.lwjgl.vulkan.VkSpecializationInfo;
import org.lwjgl.vulkan.VkSpecializationMapEntry;
import org.lwjgl.vulkan.VkVertexInputAttributeDescription;
import org.lwjgl.vulkan.VkVertexInputBindingDescription;

/** Builds pipelines. All share one fixed state, with the viewport left dynamic so that they outlive a resize. */
public final class Pipelines {
    private static final int VEC4_BYTES = 4 * Float.BYTES;

    /** How many vec4 attributes a vertex (binding 0) and an instance (binding 1) have. */
    public record Inputs(int perVertex, int perInstance) {
        public static final Inputs NONE = new Inputs(0, 0);
    }

    private Pipelines() {}

    public static long compute(Scope scope, Layout layout, Shader shader) {
        try (MemoryStack stack = stackPush()) {
            var info =
                    VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout.handle());
            shader.describe(stack, info.stage());
            return scope.create(
                    "a pipeline",
                    (device, out) -> vkCreateComputePipelines(device, VK_NULL_HANDLE, info, null, out),
                    VK10::vkDestroyPipeline);
        }
    }

    /** {@code variant} is specialization constant 0, for shaders that declare it. */
    public static long graphics(
            Scope scope, Layout layout, RenderPass pass, Inputs inputs, List<Shader> shaders, int variant) {
        try (MemoryStack stack = stackPush()) {
            var constants = VkSpecializationInfo.calloc(stack)
                    .pMapEntries(VkSpecializationMapEntry.calloc(1, stack).size(Integer.BYTES))
                    .pData(stack.malloc(Integer.BYTES).putInt(0, variant));
            var stages = VkPipelineShaderStageCreateInfo.calloc(shaders.size(), stack);
            for (int i = 0; i < shaders.size(); i++) {
                shaders.get(i).describe(stack, stages.get(i).pSpecializationInfo(constants));
            }
            var assembly = VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                    .sType$Default()
                    .topology(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST);
            var viewport = VkPipelineViewportStateCreateInfo.calloc(stack)
                    .sType$Default()
                    .viewportCount(1)
                    .scissorCount(1);
            var raster = VkPipelineRasterizationStateCreateInfo.calloc(stack)
                    .sType$Default()
                    .cullMode(VK_CULL_MODE_BACK_BIT)
                    .frontFace(VK_FRONT_FACE_COUNTER_CLOCKWISE)
                    .lineWidth(1);
            var samples = VkPipelineMultisampleStateCreateInfo.calloc(stack)
                    .sType$Default()
                    .rasterizationSamples(VK_SAMPLE_COUNT_1_BIT);
            var depth = VkPipelineDepthStencilStateCreateInfo.calloc(stack)
                    .sType$Default()
                    .depthTestEnable(true)
                    .depthWriteEnable(true)
                    .depthCompareOp(VK_COMPARE_OP_LESS_OR_EQUAL);
            int rgba = VK_COLOR_COMPONENT_R_BIT
                    | VK_COLOR_COMPONENT_G_BIT
                    | VK_COLOR_COMPONENT_B_BIT
                    | VK_COLOR_COMPONENT_A_BIT;
            var blend = VkPipelineColorBlendStateCreateInfo.calloc(stack).sType$Default();
            if (pass.formats().get(0) != Image.DEPTH_FORMAT) {
                blend.pAttachments(
                        VkPipelineColorBlendAttachmentState.calloc(1, stack).colorWriteMask(rgba));
            }
            var dynamic = VkPipelineDynamicStateCreateInfo.calloc(stack)
                    .sType$Default()
                    .pDynamicStates(stack.ints(VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR));
            var info = VkGraphicsPipelineCreateInfo.calloc(1, stack)
                    .sType$Default()
                    .stageCount(shaders.size())
                    .pStages(stages)
                    .pVertexInputState(vertexInput(stack, inputs))
                    .pInputAssemblyState(assembly)
                    .pViewportState(viewport)
                    .pRasterizationState(raster)
                    .pMultisampleState(samples)
                    .pDepthStencilState(depth)
                    .pColorBlendState(blend)
                    .pDynamicState(dynamic)
                    .layout(layout.handle())
                    .renderPass(pass.handle());
            return scope.create(
                    "a pipeline",
                    (device, out) -> vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, info, null, out),
                    VK10::vkDestroyPipeline);
        }
    }

    private static VkPipelineVertexInputStateCreateInfo vertexInput(MemoryStack stack, Inputs inputs) {
        var state = VkPipelineVertexInputStateCreateInfo.calloc(stack).sType$Default();
        if (inputs.equals(Inputs.NONE)) {
            return state;
        }
        var bindings = VkVertexInputBindingDescription.calloc(2, stack);
        bindings.get(0).set(0, inputs.perVertex() * VEC4_BYTES, VK_VERTEX_INPUT_RATE_VERTEX);
        bindings.get(1).set(1, inputs.perInstance() * VEC4_BYTES, VK_VERTEX_INPUT_RATE_INSTANCE);
        var attributes = VkVertexInputAttributeDescription.calloc(inputs.perVertex() + inputs.perInstance(), stack);
        for (int location = 0; location < attributes.capacity(); location++) {
            int binding = location < inputs.perVertex() ? 0 : 1;
            int offset = (location - binding * inputs.perVertex()) * VEC4_BYTES;
            attributes.get(location).set(location, binding, VK_FORMAT_R32G32B32A32_SFLOAT, offset);
        }
        return state.pVertexBindingDescriptions(bindings).pVertexAttributeDescriptions(attributes);
    }
}
