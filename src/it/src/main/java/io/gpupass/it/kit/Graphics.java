package io.gpupass.it.kit;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.util.function.Consumer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineColorBlendAttachmentState;
import org.lwjgl.vulkan.VkPipelineColorBlendStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineInputAssemblyStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPipelineMultisampleStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRasterizationStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRenderingCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkPipelineVertexInputStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineViewportStateCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkRect2D;
import org.lwjgl.vulkan.VkViewport;

/** A pipeline that covers its target with one triangle. Its fragment shader may use four bytes of push constants. */
public record Graphics(long handle, long layout) {
    public static final String FLAT =
            "layout(location = 0) out vec4 colour; void main() { colour = vec4(fract(gl_FragCoord.xy / 16.0), 0.5, 1.0); }";

    private static final String VERTEX =
            "void main() { gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0.0, 1.0); }";

    /** A fragment shader whose cost grows with the number of rounds. */
    public static String heavy(int rounds) {
        return """
                layout(location = 0) out vec4 colour;
                void main() {
                    vec2 v = gl_FragCoord.xy;
                    for (int i = 0; i < ROUNDS; i++) v = sin(v.yx * 1.7 + float(i));
                    colour = vec4(v, 0.5, 1.0);
                }
                """.replace("ROUNDS", Integer.toString(rounds));
    }

    public static Graphics create(Device device, RenderPass pass) {
        return create(device, pass, 0, FLAT);
    }

    public static Graphics create(Device device, RenderPass pass, int subpass, String fragment) {
        return create(device, pass, subpass, vertex(), Glsl.compile(VK_SHADER_STAGE_FRAGMENT_BIT, fragment));
    }

    public static Graphics create(Device device, RenderPass pass, int subpass, Shader vertex, Shader fragment) {
        return create(
                device,
                pass.target(),
                vertex,
                fragment,
                info -> info.renderPass(pass.handle()).subpass(subpass));
    }

    /** For dynamic rendering. */
    public static Graphics dynamic(Device device, Target target, String fragment) {
        return create(
                device,
                target,
                vertex(),
                Glsl.compile(VK_SHADER_STAGE_FRAGMENT_BIT, fragment),
                info -> info.pNext(VkPipelineRenderingCreateInfo.calloc(device.arena())
                        .sType$Default()
                        .viewMask(Rendering.viewMask(target))
                        .colorAttachmentCount(1)
                        .pColorAttachmentFormats(device.arena().ints(target.format()))));
    }

    public void draw(VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, handle);
        vkCmdDraw(commands, 3, 1, 0, 0);
    }

    /** The vertex shader of the covering triangle. */
    public static Shader vertex() {
        return Glsl.compile(VK_SHADER_STAGE_VERTEX_BIT, VERTEX);
    }

    private static Graphics create(
            Device device,
            Target target,
            Shader vertex,
            Shader fragment,
            Consumer<VkGraphicsPipelineCreateInfo> attach) {
        VkDevice vk = device.vk();
        try (MemoryStack stack = stackPush()) {
            VkPipelineShaderStageCreateInfo.Buffer stages = VkPipelineShaderStageCreateInfo.calloc(2, stack);
            vertex.fill(device, stages.get(0));
            fragment.fill(device, stages.get(1));
            VkPipelineLayoutCreateInfo layout = VkPipelineLayoutCreateInfo.calloc(stack)
                    .sType$Default()
                    .pPushConstantRanges(VkPushConstantRange.calloc(1, stack)
                            .stageFlags(VK_SHADER_STAGE_FRAGMENT_BIT)
                            .size(Integer.BYTES));
            VkGraphicsPipelineCreateInfo.Buffer info = VkGraphicsPipelineCreateInfo.calloc(1, stack)
                    .sType$Default()
                    .stageCount(2)
                    .pStages(stages)
                    .layout(device.own(
                            Vk.create(out -> vkCreatePipelineLayout(vk, layout, null, out)),
                            it -> vkDestroyPipelineLayout(vk, it, null)))
                    .pVertexInputState(
                            VkPipelineVertexInputStateCreateInfo.calloc(stack).sType$Default())
                    .pInputAssemblyState(VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .topology(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST))
                    .pViewportState(VkPipelineViewportStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .viewportCount(1)
                            .scissorCount(1)
                            .pViewports(VkViewport.calloc(1, stack)
                                    .width(target.width())
                                    .height(target.height())
                                    .maxDepth(1))
                            .pScissors(VkRect2D.calloc(1, stack).extent(it -> it.set(target.width(), target.height()))))
                    .pRasterizationState(VkPipelineRasterizationStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .lineWidth(1))
                    .pMultisampleState(VkPipelineMultisampleStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .rasterizationSamples(VK_SAMPLE_COUNT_1_BIT))
                    .pColorBlendState(VkPipelineColorBlendStateCreateInfo.calloc(stack)
                            .sType$Default()
                            .attachmentCount(1)
                            .pAttachments(VkPipelineColorBlendAttachmentState.calloc(1, stack)
                                    .colorWriteMask(0xF)));
            attach.accept(info.get(0));
            return new Graphics(
                    device.own(
                            Vk.create(out -> vkCreateGraphicsPipelines(vk, VK_NULL_HANDLE, info, null, out)),
                            it -> vkDestroyPipeline(vk, it, null)),
                    info.layout());
        }
    }
}
