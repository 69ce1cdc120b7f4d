package io.gpupass.demo.vulkan;

/** A size in pixels. */
public record Size(int width, int height) {
    public float aspect() {
        return (float) width / height;
    }

    @Override
    public String toString() {
        return width + "x" + height;
    }
}
