package io.gpupass.demo.render;

import java.util.function.BiFunction;
import org.joml.Vector3f;

/**
 * Surfaces as grids of vertices. A vertex is an anchor and a normal; the vertex shader puts it at {@code anchor * extent +
 * normal * radius}, so one grid is a box of any size with round edges or, with no extent, a ball.
 */
final class Shapes {
    record Vertex(Vector3f anchor, Vector3f normal) {}

    record Grid(int rows, int columns, BiFunction<Integer, Integer, Vertex> vertexAt) {}

    private static final float QUARTER_TURN = (float) Math.PI / 2;

    private Shapes() {}

    /** A sphere cut into octants, each with {@code steps} segments a side, and two more rows for the lids. */
    static Grid roundedBox(int steps) {
        int side = steps + 1;
        int rows = 2 * side + 2;
        return new Grid(rows, 4 * side + 1, (row, column) -> {
            int ring = Math.max(0, Math.min(row - 1, 2 * side - 1));
            int half = ring / side;
            int quadrant = column / side;
            float latitude = QUARTER_TURN * (half + (float) (ring % side) / steps);
            float longitude = QUARTER_TURN * (quadrant + (float) (column % side) / steps);
            float spread = row == 0 || row == rows - 1 ? 0 : (float) Math.sqrt(2);
            Vector3f anchor = new Vector3f(spread, half == 0 ? 1 : -1, 0).rotateY(QUARTER_TURN * (quadrant + 0.5f));
            return new Vertex(anchor, new Vector3f(0, 1, 0).rotateZ(-latitude).rotateY(longitude));
        });
    }

    /** A tube along a trefoil knot. */
    static Grid knot(int segments, int sides) {
        return new Grid(segments + 1, sides + 1, (row, column) -> {
            float along = 4 * QUARTER_TURN * row / segments;
            Vector3f centre = trefoil(along);
            Vector3f tangent = trefoil(along + 0.01f).sub(centre).normalize();
            Vector3f normal = new Vector3f(tangent)
                    .cross(0, 0, 1)
                    .normalize()
                    .rotateAxis(-4 * QUARTER_TURN * column / sides, tangent.x, tangent.y, tangent.z);
            return new Vertex(centre, normal);
        });
    }

    private static Vector3f trefoil(float angle) {
        return new Vector3f(1, 0, 0).rotateY(3 * angle).mul(0.42f).add(1, 0, 0).rotateZ(2 * angle);
    }
}
