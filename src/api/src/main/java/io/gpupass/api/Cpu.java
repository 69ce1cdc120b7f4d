package io.gpupass.api;

import java.util.List;

/**
 * The render thread's time with {@code cpu=on}, as totals over some frames. The three parts are estimated from samples.
 * They add up to {@code frameMs}, or are all zero if there is no sample.
 *
 * @param frames how many frames the totals cover
 * @param frameMs their time by the wall clock
 * @param javaMs the time outside the graphics API that was not waiting
 * @param driverMs the time in calls of the graphics API and the window library
 * @param waitingMs the time in waits in Java, and in calls that only wait, such as a present or a wait for a fence
 * @param samples how many samples the estimates rest on
 * @param draws the calls that draw
 * @param dispatches the calls that dispatch compute work or rays
 * @param pipelines the binds of pipelines in Vulkan, and of programs in OpenGL
 * @param textures the binds of descriptor sets in Vulkan, and of textures in OpenGL
 * @param uploads the calls that give data to a buffer or an image
 * @param uploadedBytes the size of that data
 * @param readbacks the calls that bring data back from the GPU
 * @param entries longest first
 */
public record Cpu(
        long frames,
        double frameMs,
        double javaMs,
        double driverMs,
        double waitingMs,
        long samples,
        long draws,
        long dispatches,
        long pipelines,
        long textures,
        long uploads,
        long uploadedBytes,
        long readbacks,
        List<Entry> entries) {
    static final Cpu EMPTY = new Cpu(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, List.of());

    public Cpu {
        entries = List.copyOf(entries);
    }

    /**
     * The time in one method, or in one call that it makes.
     *
     * @param label such as {@code Bullets.draw} or {@code Minimap.update>glTexSubImage2D}
     * @param part {@code java}, {@code driver} or {@code waiting}
     * @param call what follows the method in the label, or empty
     * @param totalMs its time in all the frames
     * @param samples how many samples found it
     * @param stack its costliest stack, innermost frame first, starting with the method
     */
    public record Entry(String label, String part, String call, double totalMs, long samples, List<String> stack) {
        public Entry {
            stack = List.copyOf(stack);
        }
    }
}
