package io.gpupass.demo.render;

import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.demo.vulkan.Image;
import io.gpupass.demo.vulkan.Layout;
import io.gpupass.demo.vulkan.RenderPass.Target;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.vulkan.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The images that a frame of one size is drawn through, and the filters between them. */
record Targets(Target lit, List<Filter> bloom, Filter composite) {
    /** Fixed, so that the glow is as wide a part of the picture at any size. */
    private static final List<Size> BLOOM_LEVELS = List.of(new Size(256, 144), new Size(96, 54), new Size(32, 18));

    private static final float BLOOM_THRESHOLD = 1.3f;

    /** A full-screen pass that reads the textures in {@code inputs}, and of those only what exceeds {@code threshold}. */
    record Filter(long pipeline, long inputs, float threshold, Target target) {}

    static Targets create(Scope scope, Programs programs, Size size) {
        long sampler = Image.sampler(scope, false);
        Function<List<Target>, Long> inputs = targets -> programs.filterLayout.set(
                scope,
                targets.stream()
                        .map(target -> new Layout.Texture(target.result(), sampler))
                        .toList());
        Target lit = programs.geometryPass.target(scope, size);

        List<Filter> bloom = new ArrayList<>();
        Target latest = lit;
        // Going down reads one texture, but Mesa 22 crashes on a binding that was never written.
        for (Size level : BLOOM_LEVELS) {
            Target smaller = programs.bloomPass.target(scope, level);
            bloom.add(new Filter(
                    programs.bloomDown,
                    inputs.apply(List.of(latest, latest)),
                    bloom.isEmpty() ? BLOOM_THRESHOLD : 0,
                    smaller));
            latest = smaller;
        }
        for (int level = BLOOM_LEVELS.size() - 2; level >= 0; level--) {
            Target larger = programs.bloomPass.target(scope, BLOOM_LEVELS.get(level));
            bloom.add(new Filter(
                    programs.bloomUp,
                    inputs.apply(List.of(latest, bloom.get(level).target())),
                    0,
                    larger));
            latest = larger;
        }
        Target picture = programs.compositePass.target(scope, size);
        return new Targets(
                lit,
                List.copyOf(bloom),
                new Filter(programs.composite, inputs.apply(List.of(lit, latest)), 0, picture));
    }
}
