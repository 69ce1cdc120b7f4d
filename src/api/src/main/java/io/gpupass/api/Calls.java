package io.gpupass.api;

/**
 * The program's calls to the graphics API, as totals over some frames.
 *
 * @param frames the frames in which calls were counted; 0 without the agent's option {@code cpu}, {@code stats} or {@code draws}
 * @param draws calls that draw; an instanced, indirect or multiple draw is one
 * @param dispatches calls that dispatch compute work or rays
 * @param pipelines binds of pipelines or shader objects in Vulkan, and of programs in OpenGL
 * @param textures binds of descriptor sets in Vulkan, and of textures in OpenGL
 * @param uploads calls that give data to a buffer or an image
 * @param uploadedBytes the size of that data
 * @param readbacks calls that bring pixels or a buffer's contents back to the host
 */
public record Calls(
        long frames,
        long draws,
        long dispatches,
        long pipelines,
        long textures,
        long uploads,
        long uploadedBytes,
        long readbacks) {
    static final Calls NONE = new Calls(0, 0, 0, 0, 0, 0, 0, 0);
}
