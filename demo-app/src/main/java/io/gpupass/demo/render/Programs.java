package io.gpupass.demo.render;

import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.demo.vulkan.Image;
import io.gpupass.demo.vulkan.Layout;
import io.gpupass.demo.vulkan.Pipelines;
import io.gpupass.demo.vulkan.RenderPass;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.vulkan.Shader;
import java.util.List;

/** The renderer's passes and pipelines: all that a resize leaves alone. */
final class Programs {
    final RenderPass shadowPass;
    final RenderPass geometryPass;
    final RenderPass bloomPass;
    final RenderPass compositePass;
    final Layout sceneLayout;
    final Layout filterLayout;
    final long shadow;
    final long geometry;
    final long bloomDown;
    final long bloomUp;
    final long composite;

    private final List<Shader> geometryShaders;

    Programs(Scope scope) {
        int sampled = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
        int hdr = VK_FORMAT_R16G16B16A16_SFLOAT;
        shadowPass = RenderPass.create(scope, sampled, List.of(Image.DEPTH_FORMAT));
        geometryPass = RenderPass.create(scope, sampled, List.of(hdr, Image.DEPTH_FORMAT));
        bloomPass = RenderPass.create(scope, sampled, List.of(hdr));
        compositePass =
                RenderPass.create(scope, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, List.of(VK_FORMAT_R8G8B8A8_UNORM));

        int texture = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        sceneLayout = Layout.create(
                scope,
                VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
                List.of(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, texture, texture, texture));
        filterLayout = Layout.create(scope, VK_SHADER_STAGE_FRAGMENT_BIT, List.of(texture, texture));

        shadow = Pipelines.graphics(
                scope, sceneLayout, shadowPass, SceneData.INPUTS, List.of(Shader.compile(scope, "shadow.vert")), 0);
        geometryShaders = List.of(Shader.compile(scope, "geometry.vert"), Shader.compile(scope, "geometry.frag"));
        geometry = geometryVariant(scope, 0);
        Shader fullscreen = Shader.compile(scope, "fullscreen.vert");
        bloomDown = filter(scope, bloomPass, fullscreen, "bloom_down.frag");
        bloomUp = filter(scope, bloomPass, fullscreen, "bloom_up.frag");
        composite = filter(scope, compositePass, fullscreen, "composite.frag");
    }

    long geometryVariant(Scope scope, int variant) {
        return Pipelines.graphics(scope, sceneLayout, geometryPass, SceneData.INPUTS, geometryShaders, variant);
    }

    private long filter(Scope scope, RenderPass pass, Shader fullscreen, String file) {
        return Pipelines.graphics(
                scope, filterLayout, pass, Pipelines.Inputs.NONE, List.of(fullscreen, Shader.compile(scope, file)), 0);
    }
}
