package io.gpupass.demo;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;

import io.gpupass.demo.vulkan.Buffer;
import io.gpupass.demo.vulkan.Scope;

/** The fault of {@code --leak}: a new buffer for each frame's caption, while the earlier ones are kept. */
final class Captions {
    private static final int CAPTION_BYTES = 64_000;

    /** Each buffer has a block of its own, and a device need allow no more than 4,096 of those. */
    private static final int MAX_LEAKED = 2_000;

    private final Scope scope;
    private int leaked;

    Captions(Scope scope) {
        this.scope = scope;
    }

    void update() {
        if (leaked < MAX_LEAKED) {
            leaked++;
            Buffer.upload(scope, CAPTION_BYTES, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
        }
    }
}
