package io.gpupass.demo.render;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.demo.vulkan.Frames;
import io.gpupass.demo.vulkan.Frames.Frame;
import io.gpupass.demo.vulkan.Image;
import io.gpupass.demo.vulkan.Instance;
import io.gpupass.demo.vulkan.Layout;
import io.gpupass.demo.vulkan.RenderPass.Target;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.vulkan.Size;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkClearValue;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkRect2D;
import org.lwjgl.vulkan.VkRenderPassBeginInfo;
import org.lwjgl.vulkan.VkViewport;

/** Records a frame: a shadow map for each light, the lit geometry, bloom, and the composite. */
public final class Renderer implements AutoCloseable {
    private static final Size SHADOW_MAP = new Size(768, 768);

    private final Instance instance;
    private final Programs programs;
    private final SceneData scene;
    private final double shadowShare;
    private final List<Target> shadowMaps = new ArrayList<>();
    private final List<Long> sceneSets = new ArrayList<>();
    private final Scope sized;
    private Targets targets;

    public Renderer(Scope scope, Size size, double extraShadowPercent) {
        instance = scope.gpu().instance();
        programs = new Programs(scope);
        scene = new SceneData(scope);
        shadowShare = 1 + extraShadowPercent / 100;
        for (int light = 0; light < Scene.LIGHTS; light++) {
            shadowMaps.add(programs.shadowPass.target(scope, SHADOW_MAP));
        }
        long sampler = Image.sampler(scope, true);
        for (int slot = 0; slot < Frames.IN_FLIGHT; slot++) {
            List<Layout.Resource> resources = new ArrayList<>(List.of(new Layout.Data(scene.uniforms(slot))));
            shadowMaps.forEach(map -> resources.add(new Layout.Texture(map.result(), sampler)));
            sceneSets.add(programs.sceneLayout.set(scope, resources));
        }
        sized = new Scope(scope.gpu());
        targets = Targets.create(sized, programs, size);
    }

    /** The last frame's picture, gamma-encoded RGBA, ready to be copied from. */
    public Image picture() {
        return targets.composite().target().result();
    }

    public void resize(Size size) {
        if (!size.equals(picture().size())) {
            sized.close();
            targets = Targets.create(sized, programs, size);
        }
    }

    /** Records frame {@code number}. An {@code overdraw} above 1 draws the geometry that often, to the same picture. */
    public void record(Frame frame, long number, int overdraw) {
        scene.update(frame, new Scene(number), picture().size().aspect());
        instance.label(frame.commands(), "shadow", () -> shadowStage(frame));
        instance.label(frame.commands(), "geometry", () -> geometryStage(frame, overdraw));
        instance.label(frame.commands(), "bloom", () -> bloomStage(frame));
        instance.label(frame.commands(), "composite", () -> compositeStage(frame));
    }

    /** Compiles another variant of the geometry pipeline, as an engine does when a new material comes into view. */
    public void compileVariant(Scope scope, int variant) {
        programs.geometryVariant(scope, variant);
    }

    @Override
    public void close() {
        sized.close();
    }

    private void shadowStage(Frame frame) {
        for (int light = 0; light < Scene.LIGHTS; light++) {
            beginPass(frame.commands(), shadowMaps.get(light));
            programs.sceneLayout.bind(frame.commands(), programs.shadow, sceneSets.get(frame.slot()));
            programs.sceneLayout.push(frame.commands(), (float) light, 0, 0, 0);
            scene.drawBodies(frame, shadowShare);
            vkCmdEndRenderPass(frame.commands());
        }
    }

    private void geometryStage(Frame frame, int overdraw) {
        beginPass(frame.commands(), targets.lit());
        programs.sceneLayout.bind(frame.commands(), programs.geometry, sceneSets.get(frame.slot()));
        scene.drawBodies(frame, overdraw);
        scene.drawFloor(frame, overdraw);
        vkCmdEndRenderPass(frame.commands());
    }

    private void bloomStage(Frame frame) {
        for (Targets.Filter filter : targets.bloom()) {
            beginPass(frame.commands(), filter.target());
            drawFilter(frame.commands(), filter);
            vkCmdEndRenderPass(frame.commands());
        }
    }

    private void compositeStage(Frame frame) {
        beginPass(frame.commands(), targets.composite().target());
        drawFilter(frame.commands(), targets.composite());
        vkCmdEndRenderPass(frame.commands());
    }

    private void drawFilter(VkCommandBuffer commands, Targets.Filter filter) {
        float rowStep = 1f / filter.target().result().size().height();
        programs.filterLayout.bind(commands, filter.pipeline(), filter.inputs());
        programs.filterLayout.push(commands, rowStep / picture().size().aspect(), rowStep, filter.threshold(), 0);
        vkCmdDraw(commands, 3, 1, 0, 0);
    }

    private static void beginPass(VkCommandBuffer commands, Target target) {
        Size size = target.result().size();
        List<Integer> formats = target.pass().formats();
        try (MemoryStack stack = stackPush()) {
            var clears = VkClearValue.calloc(formats.size(), stack);
            if (formats.contains(Image.DEPTH_FORMAT)) {
                clears.get(formats.indexOf(Image.DEPTH_FORMAT)).depthStencil().depth(1);
            }
            var area = VkRect2D.calloc(1, stack).extent(extent -> extent.set(size.width(), size.height()));
            var info = VkRenderPassBeginInfo.calloc(stack)
                    .sType$Default()
                    .renderPass(target.pass().handle())
                    .framebuffer(target.framebuffer())
                    .renderArea(area.get(0))
                    .clearValueCount(formats.size())
                    .pClearValues(clears);
            vkCmdBeginRenderPass(commands, info, VK_SUBPASS_CONTENTS_INLINE);
            vkCmdSetViewport(
                    commands,
                    0,
                    VkViewport.calloc(1, stack)
                            .width((float) size.width())
                            .height((float) size.height())
                            .maxDepth(1));
            vkCmdSetScissor(commands, 0, area);
        }
    }
}
