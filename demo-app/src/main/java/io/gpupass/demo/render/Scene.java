package io.gpupass.demo.render;

import static org.joml.Math.cos;
import static org.joml.Math.sin;

import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where everything is at one moment. It depends on the frame number alone, so a frame looks the same in every run. */
final class Scene {
    static final int LIGHTS = 3;
    static final int PILLARS = 44;
    static final int BALLS = 12;

    private static final int FRAMES_PER_SECOND = 60;
    private static final float TURN = 2 * (float) Math.PI;
    private static final Vector3fc UP = new Vector3f(0, 1, 0);
    private static final List<Vector3fc> LIGHT_COLOURS =
            List.of(new Vector3f(2.6f, 1.9f, 1.3f), new Vector3f(0.15f, 1.1f, 2.2f), new Vector3f(1.7f, 0.25f, 0.9f));
    private static final List<Vector3fc> GLOW_COLOURS =
            List.of(new Vector3f(0.1f, 0.65f, 1), new Vector3f(1, 0.16f, 0.4f), new Vector3f(1, 0.45f, 0.1f));

    record Material(Vector3fc colour, float roughness, float metal, float glow) {}

    /** One instance of a mesh; {@link Shapes} explains {@code extent} and {@code radius}. */
    record Body(Matrix4fc pose, Vector3fc extent, float radius, Material material) {}

    record Light(Matrix4fc viewProjection, Vector3fc position, Vector3fc colour) {}

    private final float seconds;

    Scene(long frame) {
        // Starting again each hour keeps a float exact enough for smooth motion.
        seconds = (float) (frame % (3600 * FRAMES_PER_SECOND)) / FRAMES_PER_SECOND;
    }

    Vector3fc eye() {
        return around(0.9f + 0.1f * seconds, 11.8f, 4.7f + 0.5f * sin(0.3f * seconds));
    }

    Matrix4fc camera(float aspect) {
        return view(eye(), new Vector3f(0, 1.25f, 0), 0.66f, aspect);
    }

    Light light(int index) {
        Vector3fc position = around(TURN * index / LIGHTS - 0.25f * seconds, 8.5f, 9);
        return new Light(view(position, new Vector3f(), 1.35f, 1), position, LIGHT_COLOURS.get(index));
    }

    Body floor() {
        return new Body(
                new Matrix4f().translation(0, -0.1f, 0),
                new Vector3f(40, 0, 40),
                0.1f,
                new Material(new Vector3f(0.15f, 0.17f, 0.24f), 0.45f, 0, 0));
    }

    Body knot() {
        Matrix4f pose =
                new Matrix4f().translation(0, 2.3f, 0).rotateY(0.5f * seconds).rotateZ(0.3f * seconds);
        return new Body(pose, new Vector3f(1.15f), 0.3f, new Material(new Vector3f(1, 0.66f, 0.26f), 0.32f, 0.85f, 0));
    }

    /** Two rings that rise and fall in waves, and stay low in front of the camera. */
    Body pillar(int index) {
        int ring = index % 2;
        float angle = TURN * index / PILLARS;
        Vector3f foot = around(angle, 5.1f + 1.2f * ring, 0);
        float behind = 0.5f - 0.5f * foot.angleCos(new Vector3f(eye()).mul(1, 0, 1));
        float wave = 0.5f + 0.5f * sin(4 * angle - 1.3f * seconds + ring);
        float height = 0.2f + (0.25f + (1.3f + ring) * behind) * (0.25f + 0.75f * wave);
        boolean lamp = index % 11 == 0;
        Material material = lamp
                ? new Material(GLOW_COLOURS.get(index % 2), 0.5f, 0, 3.5f)
                : new Material(new Vector3f(0.55f, 0.62f, 0.78f), 0.4f, 0, 0);
        float halfWidth = lamp ? 0.05f : 0.26f;
        return new Body(
                new Matrix4f().translation(foot).rotateY(-angle),
                new Vector3f(halfWidth, height, halfWidth),
                0.06f,
                material);
    }

    /** Glowing ones circle the knot, and glossy ones bounce below it. */
    Body ball(int index) {
        float angle = TURN * index / BALLS;
        Vector3fc colour = GLOW_COLOURS.get(index / 2 % GLOW_COLOURS.size());
        if (index % 2 == 0) {
            Vector3f at = around(angle + 0.8f * seconds, 2.7f, 2.3f + 0.9f * sin(angle + 1.1f * seconds));
            return new Body(new Matrix4f().translation(at), new Vector3f(), 0.15f, new Material(colour, 1, 0, 12));
        }
        Vector3f at = around(angle - 0.3f * seconds, 3.3f, 0.42f + 0.7f * Math.abs(sin(2 * seconds + angle)));
        return new Body(
                new Matrix4f().translation(at), new Vector3f(), 0.42f, new Material(new Vector3f(0.85f), 0.25f, 0, 0));
    }

    private static Vector3f around(float angle, float radius, float height) {
        return new Vector3f(radius * cos(angle), height, radius * sin(angle));
    }

    /** Vulkan's clip space has y downwards and depth from 0 to 1. */
    private static Matrix4f view(Vector3fc from, Vector3fc to, float fieldOfView, float aspect) {
        return new Matrix4f()
                .scaling(1, -1, 1)
                .perspective(fieldOfView, aspect, 3, 60, true)
                .lookAt(from, to, UP);
    }
}
