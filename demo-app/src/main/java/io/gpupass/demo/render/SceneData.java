package io.gpupass.demo.render;

import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.demo.vulkan.Buffer;
import io.gpupass.demo.vulkan.Frames;
import io.gpupass.demo.vulkan.Frames.Frame;
import io.gpupass.demo.vulkan.Pipelines;
import io.gpupass.demo.vulkan.Scope;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The {@link Scene} on the GPU: its meshes, and its uniforms and instances for each frame in flight. */
final class SceneData {
    /** The attributes of {@code body.glsl}. */
    static final Pipelines.Inputs INPUTS = new Pipelines.Inputs(Mesh.VEC4S_PER_VERTEX, 7);

    private static final int VEC4_BYTES = 4 * Float.BYTES;
    private static final int UNIFORM_BYTES = (5 + 6 * Scene.LIGHTS) * VEC4_BYTES;
    private static final int KNOT = 0;
    private static final int FIRST_BALL = KNOT + 1;
    private static final int FIRST_PILLAR = FIRST_BALL + Scene.BALLS;
    private static final int FLOOR = FIRST_PILLAR + Scene.PILLARS;

    private final Mesh knot;
    private final Mesh ball;
    private final Mesh box;
    private final List<Buffer.Mapped> uniforms = new ArrayList<>();
    private final List<Buffer.Mapped> instances = new ArrayList<>();

    SceneData(Scope scope) {
        knot = Mesh.upload(scope, Shapes.knot(110, 12));
        ball = Mesh.upload(scope, Shapes.roundedBox(5));
        box = Mesh.upload(scope, Shapes.roundedBox(1));
        for (int slot = 0; slot < Frames.IN_FLIGHT; slot++) {
            uniforms.add(Buffer.upload(scope, UNIFORM_BYTES, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT));
            instances.add(Buffer.upload(
                    scope, (FLOOR + 1) * INPUTS.perInstance() * VEC4_BYTES, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT));
        }
    }

    long uniforms(int slot) {
        return uniforms.get(slot).handle();
    }

    void update(Frame frame, Scene scene, float aspect) {
        FloatBuffer world = uniforms.get(frame.slot()).bytes().asFloatBuffer();
        Vec4s.put(world, scene.camera(aspect));
        Vec4s.put(world, scene.eye(), 1);
        for (int i = 0; i < Scene.LIGHTS; i++) {
            Scene.Light light = scene.light(i);
            Vec4s.put(world, light.viewProjection());
            Vec4s.put(world, light.position(), 1);
            Vec4s.put(world, light.colour(), 1);
        }
        FloatBuffer bodies = instances.get(frame.slot()).bytes().asFloatBuffer();
        put(bodies, scene.knot());
        IntStream.range(0, Scene.BALLS).forEach(i -> put(bodies, scene.ball(i)));
        IntStream.range(0, Scene.PILLARS).forEach(i -> put(bodies, scene.pillar(i)));
        put(bodies, scene.floor());
    }

    /** Draws all that casts a shadow; {@link Mesh#draw} explains {@code share}. */
    void drawBodies(Frame frame, double share) {
        drawKnot(frame, share);
        drawBalls(frame, share);
        drawPillars(frame, share);
    }

    private void drawKnot(Frame frame, double share) {
        knot.draw(frame.commands(), instancesOf(frame), KNOT, 1, share);
    }

    private void drawBalls(Frame frame, double share) {
        ball.draw(frame.commands(), instancesOf(frame), FIRST_BALL, Scene.BALLS, share);
    }

    private void drawPillars(Frame frame, double share) {
        box.draw(frame.commands(), instancesOf(frame), FIRST_PILLAR, Scene.PILLARS, share);
    }

    void drawFloor(Frame frame, double share) {
        box.draw(frame.commands(), instancesOf(frame), FLOOR, 1, share);
    }

    private long instancesOf(Frame frame) {
        return instances.get(frame.slot()).handle();
    }

    private static void put(FloatBuffer into, Scene.Body body) {
        Scene.Material material = body.material();
        Vec4s.put(into, body.pose());
        Vec4s.put(into, body.extent(), body.radius());
        Vec4s.put(into, material.colour(), 1);
        into.put(material.roughness())
                .put(material.metal())
                .put(material.glow())
                .put(0);
    }
}
