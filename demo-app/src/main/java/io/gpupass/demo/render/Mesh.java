package io.gpupass.demo.render;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.demo.vulkan.Buffer;
import io.gpupass.demo.vulkan.Scope;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A grid of {@link Shapes} as indexed triangles on the GPU. */
record Mesh(long vertices, long indices, int triangles) {
    static final int VEC4S_PER_VERTEX = 2;

    static Mesh upload(Scope scope, Shapes.Grid grid) {
        int columns = grid.columns();
        int triangles = 2 * (grid.rows() - 1) * (columns - 1);
        var vertices = Buffer.upload(
                scope, grid.rows() * columns * VEC4S_PER_VERTEX * 4 * Float.BYTES, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
        var indices = Buffer.upload(scope, 3 * triangles * Integer.BYTES, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
        FloatBuffer vertexData = vertices.bytes().asFloatBuffer();
        IntBuffer indexData = indices.bytes().asIntBuffer();
        for (int row = 0; row < grid.rows(); row++) {
            for (int column = 0; column < columns; column++) {
                Shapes.Vertex vertex = grid.vertexAt().apply(row, column);
                Vec4s.put(vertexData, vertex.anchor(), 0);
                Vec4s.put(vertexData, vertex.normal(), 0);
                if (row > 0 && column > 0) {
                    int here = row * columns + column;
                    int above = here - columns;
                    indexData.put(new int[] {above - 1, here - 1, here, above - 1, here, above});
                }
            }
        }
        return new Mesh(vertices.handle(), indices.handle(), triangles);
    }

    /** Draws {@code share} times the triangles of a run of instances: 1 is all of them, 1.1 draws a tenth twice. */
    void draw(VkCommandBuffer commands, long instanceBuffer, int firstInstance, int instances, double share) {
        try (MemoryStack stack = stackPush()) {
            vkCmdBindVertexBuffers(commands, 0, stack.longs(vertices, instanceBuffer), stack.longs(0, 0));
        }
        vkCmdBindIndexBuffer(commands, indices, 0, VK_INDEX_TYPE_UINT32);
        long left = Math.round(share * instances * triangles);
        while (left > 0) {
            int drawnTriangles = (int) Math.min(left, triangles);
            int drawnInstances = (int) Math.min(left / drawnTriangles, instances);
            vkCmdDrawIndexed(commands, 3 * drawnTriangles, drawnInstances, 0, 0, firstInstance);
            left -= (long) drawnTriangles * drawnInstances;
        }
    }
}
