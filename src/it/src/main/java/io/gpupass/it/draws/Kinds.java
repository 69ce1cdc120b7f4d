package io.gpupass.it.draws;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.EXTMeshShader.*;
import static org.lwjgl.vulkan.EXTShaderObject.*;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Glsl;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Shader;
import io.gpupass.it.kit.Target;
import io.gpupass.it.kit.Vk;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.lwjgl.vulkan.EXTMultiDraw;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkMultiDrawInfoEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceMeshShaderFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceMultiDrawFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceShaderObjectFeaturesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkShaderCreateInfoEXT;

/** Makes every kind of draw, and pipelines that are named in every way. It needs the newer lavapipe. */
public final class Kinds {
    private static final String MESH = """
            #extension GL_EXT_mesh_shader : require
            layout(local_size_x = 1) in;
            layout(triangles, max_vertices = 3, max_primitives = 1) out;
            void main() {
                SetMeshOutputsEXT(3, 1);
                for (int i = 0; i < 3; i++) gl_MeshVerticesEXT[i].gl_Position = vec4(vec2(i & 1, i >> 1) * 4.0 - 1.0, 0, 1);
                gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
            }
            """;
    private static final String SPIN = """
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer Data { float value; };
            void main() { float v = value; for (int i = 0; i < ROUNDS; i++) v = sin(v + float(i)); value = v; }
            """;

    static final int CROWD_FRAMES = 2;

    /** Enough for several sweeps, also where they are spread over more frames. */
    private static final int RESET_FRAMES = 100;

    /** As many as a frame may have by default. */
    static final int CROWD_PASSES = 256;

    private Kinds() {}

    public static void main(String[] args) {
        Setup setup = Setup.vulkan10()
                .api(VK_API_VERSION_1_3)
                .extensions("VK_EXT_mesh_shader", "VK_EXT_multi_draw", "VK_EXT_shader_object")
                .edit((info, stack) -> info.pNext(VkPhysicalDeviceVulkan12Features.calloc(stack)
                                .sType$Default()
                                .drawIndirectCount(true))
                        .pNext(VkPhysicalDeviceMeshShaderFeaturesEXT.calloc(stack)
                                .sType$Default()
                                .meshShader(true))
                        .pNext(VkPhysicalDeviceMultiDrawFeaturesEXT.calloc(stack)
                                .sType$Default()
                                .multiDraw(true))
                        .pNext(VkPhysicalDeviceShaderObjectFeaturesEXT.calloc(stack)
                                .sType$Default()
                                .shaderObject(true)));
        Scenarios scenarios = new Scenarios(args, setup);
        scenarios.run("draws", Kinds::draws);
        scenarios.run("dispatches", Kinds::dispatches);
        scenarios.run("crowd", CROWD_FRAMES, Kinds::crowd);
        scenarios.run("reset", RESET_FRAMES, Kinds::reset);
        scenarios.run("destroyed pools", Kinds::destroyedPools);
        scenarios.run("lines", Lines::run);
        scenarios.run("creators", Creators::run);
        scenarios.run("batch", Sprites::run);
    }

    private static void draws(Device device) {
        RenderPass pass = new RenderPass(device, Target.create(device, World.SIZE));
        Shader fragment = Glsl.compile(VK_SHADER_STAGE_FRAGMENT_BIT, Graphics.FLAT, "shaders/flat.frag");
        Graphics byFile = Graphics.create(device, pass, 0, Graphics.vertex(), fragment);
        Graphics byName = Graphics.create(device, pass, 0, Glsl.compile(VK_SHADER_STAGE_MESH_BIT_EXT, MESH), fragment);
        device.name(VK_OBJECT_TYPE_PIPELINE, byName.handle(), "meshlets;</script>");
        // One buffer serves as the indices 3, 1, 0 and as the arguments of a draw. Its second word is the count of 1.
        Buffer data = Buffer.create(device, 32, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
        data.bytes().putInt(0, 3).putInt(4, 1);
        VkMultiDrawInfoEXT.Buffer several =
                VkMultiDrawInfoEXT.calloc(1, device.arena()).vertexCount(3);
        Scenarios.frames(
                device,
                commands -> Label.around(commands, "main", () -> {
                    pass.begin(commands);
                    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, byFile.handle());
                    vkCmdBindIndexBuffer(commands, data.handle(), 0, VK_INDEX_TYPE_UINT32);
                    indexed(commands);
                    indirect(commands, data);
                    count(commands, data);
                    multi(commands, several);
                    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, byName.handle());
                    mesh(commands);
                    vkCmdEndRenderPass(commands);
                }));
    }

    private static void indexed(VkCommandBuffer commands) {
        vkCmdDrawIndexed(commands, 3, 1, 0, 0, 0);
    }

    private static void indirect(VkCommandBuffer commands, Buffer data) {
        vkCmdDrawIndirect(commands, data.handle(), 0, 1, 16);
    }

    private static void count(VkCommandBuffer commands, Buffer data) {
        vkCmdDrawIndirectCount(commands, data.handle(), 0, data.handle(), 4, 1, 16);
    }

    private static void multi(VkCommandBuffer commands, VkMultiDrawInfoEXT.Buffer several) {
        EXTMultiDraw.vkCmdDrawMultiEXT(commands, several, 1, 0, VkMultiDrawInfoEXT.SIZEOF);
    }

    private static void mesh(VkCommandBuffer commands) {
        vkCmdDrawMeshTasksEXT(commands, 1, 1, 1);
    }

    /** A buffer that is recorded once would like a timestamp after each of its draws, which is more than it may have. */
    private static void crowd(Device device) {
        RenderPass pass = new RenderPass(device, Target.create(device, 8));
        World world = new World(Graphics.create(device, pass), Graphics.create(device, pass));
        VkCommandBuffer commands = new Pool(device)
                .record(
                        0,
                        it -> Label.around(it, "main", () -> {
                            for (int i = 0; i < CROWD_PASSES; i++) {
                                pass.begin(it);
                                world.draw(it);
                                world.draw(it);
                                vkCmdEndRenderPass(it);
                            }
                        }));
        for (int frame = 0; frame < CROWD_FRAMES; frame++) {
            device.queue().submit(commands);
            device.queue().waitIdle();
        }
    }

    /** The scene changes at a reset, in the middle of a sweep: a frame has more draws than it samples. */
    private static void reset(Device device) {
        RenderPass pass = new RenderPass(device, Target.create(device, World.SIZE));
        World world = new World(Graphics.create(device, pass), Graphics.create(device, pass));
        Frames frames = new Frames(device, 2);
        Consumer<Consumer<VkCommandBuffer>> scene = draw -> frames.run(
                RESET_FRAMES,
                commands -> Label.around(commands, "main", () -> {
                    pass.begin(commands);
                    IntStream.range(0, 64).forEach(i -> draw.accept(commands));
                    vkCmdEndRenderPass(commands);
                }));
        scene.accept(world::water);
        device.queue().waitIdle();
        Jmx.scenario("before reset", RESET_FRAMES);
        scene.accept(world::sky);
    }

    private static void destroyedPools(Device device) {
        String buffer = "io.gpupass.vulkan.record.TrackedBuffer";
        Runnable destroyPools = device.mark();
        Scene scene = Scene.create(device);
        Scenarios.frames(device, scene::draw);
        device.waitIdle();
        Facts.print("buffers kept before", Jmx.isOnHeap(buffer));
        destroyPools.run();
        Jmx.await(Jmx.BEAN, () -> !Jmx.isOnHeap(buffer));
        Facts.print("buffers kept after", Jmx.isOnHeap(buffer));
    }

    /** One label merges all dispatches into one pass. One method makes them, so only their pipelines differ. */
    private static void dispatches(Device device) {
        Compute light = Compute.create(device, Buffer.create(device, Float.BYTES), SPIN.replace("ROUNDS", "1"));
        long[] pipelines = throughArray(device, light.binding().layout());
        long shader = shaderObject(device);
        Scenarios.frames(
                device,
                commands -> Label.around(commands, "main", () -> {
                    light.bind(commands);
                    run(device, commands);
                    for (long pipeline : pipelines) {
                        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
                        run(device, commands);
                    }
                    vkCmdBindShadersEXT(commands, new int[] {VK_SHADER_STAGE_COMPUTE_BIT}, new long[] {shader});
                    run(device, commands);
                }));
    }

    private static void run(Device device, VkCommandBuffer commands) {
        device.barrier(commands);
        vkCmdDispatch(commands, 16, 1, 1);
    }

    private static long[] throughArray(Device device, long layout) {
        VkComputePipelineCreateInfo.Buffer infos = VkComputePipelineCreateInfo.calloc(2, device.arena());
        infos.forEach(info -> info.sType$Default().layout(layout));
        Glsl.compile(VK_SHADER_STAGE_COMPUTE_BIT, SPIN.replace("ROUNDS", "2"), "blur.comp")
                .fill(device, infos.get(0).stage());
        Glsl.compile(VK_SHADER_STAGE_COMPUTE_BIT, SPIN.replace("ROUNDS", "3000"), "solve.comp")
                .fill(device, infos.get(1).stage());
        long[] handles = new long[2];
        check(vkCreateComputePipelines(device.vk(), VK_NULL_HANDLE, infos, null, handles));
        for (long handle : handles) {
            device.own(handle, it -> vkDestroyPipeline(device.vk(), it, null));
        }
        return handles;
    }

    private static long shaderObject(Device device) {
        Shader code =
                Glsl.compile(VK_SHADER_STAGE_COMPUTE_BIT, "layout(local_size_x = 1) in; void main() {}", "object.comp");
        VkShaderCreateInfoEXT.Buffer info = VkShaderCreateInfoEXT.calloc(1, device.arena())
                .sType$Default()
                .stage(VK_SHADER_STAGE_COMPUTE_BIT)
                .codeType(VK_SHADER_CODE_TYPE_SPIRV_EXT)
                .pCode(device.arena()
                        .malloc(Integer.BYTES, code.code().remaining())
                        .put(code.code())
                        .flip())
                .pName(device.arena().UTF8("main"));
        return device.own(
                Vk.create(out -> vkCreateShadersEXT(device.vk(), info, null, out)),
                it -> vkDestroyShaderEXT(device.vk(), it, null));
    }
}
