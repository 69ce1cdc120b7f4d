package io.gpupass.demo.render;

import java.nio.FloatBuffer;
import org.joml.Matrix4fc;
import org.joml.Vector3fc;

/** Appends values in the layout that the shaders read. */
final class Vec4s {
    private Vec4s() {}

    static void put(FloatBuffer into, Vector3fc xyz, float w) {
        into.put(xyz.x()).put(xyz.y()).put(xyz.z()).put(w);
    }

    static void put(FloatBuffer into, Matrix4fc matrix) {
        matrix.get(into);
        into.position(into.position() + 16);
    }
}
