package io.gpupass.bench.workload;

import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_DEPTH24_STENCIL8;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_STENCIL;
import static org.lwjgl.opengl.GL33C.GL_HALF_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_RGB8;
import static org.lwjgl.opengl.GL33C.GL_RGBA;
import static org.lwjgl.opengl.GL33C.GL_RGBA16F;
import static org.lwjgl.opengl.GL33C.GL_RGBA8;
import static org.lwjgl.opengl.GL33C.GL_STATIC_DRAW;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_INT_24_8;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glFinish;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGenerateMipmap;
import static org.lwjgl.opengl.GL33C.glGetInteger;
import static org.lwjgl.opengl.GL33C.glTexImage2D;
import static org.lwjgl.opengl.GL33C.nglBufferData;

import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.NVXGPUMemoryInfo;
import org.lwjgl.system.MemoryUtil;

/** The textures and buffers of a game, 1 GB in all. */
public enum Assets {
    TEXTURES("48 RGBA8 textures of 1024 x 1024", 48),
    MIPMAPPED("48 of them with mipmaps", 48),
    OPAQUE("24 of them as RGB8", 24),
    TARGETS("8 RGBA16F targets of 1920 x 1080", 8),
    DEPTHS("8 D24S8 targets of 1920 x 1080", 8),
    BUFFERS("64 buffers of 4.2 MB", 64);

    public final String description;
    private final int count;

    Assets(String description, int count) {
        this.description = description;
        this.count = count;
    }

    /** Loads these into the current context. Returns by how many bytes the driver's free memory fell, or 0 if it does not tell. */
    public long load() {
        long data = MemoryUtil.nmemCallocChecked(1920L * 1080, 8);
        long before = freeBytes();
        for (int i = 0; i < count; i++) {
            switch (this) {
                case TEXTURES, MIPMAPPED -> texture(GL_RGBA8, 1024, 1024, GL_RGBA, GL_UNSIGNED_BYTE, data);
                case OPAQUE -> texture(GL_RGB8, 1024, 1024, GL_RGBA, GL_UNSIGNED_BYTE, data);
                case TARGETS -> texture(GL_RGBA16F, 1920, 1080, GL_RGBA, GL_HALF_FLOAT, data);
                case DEPTHS -> texture(GL_DEPTH24_STENCIL8, 1920, 1080, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, data);
                case BUFFERS -> {
                    glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers());
                    nglBufferData(GL_ARRAY_BUFFER, 4_194_304, data, GL_STATIC_DRAW);
                }
            }
        }
        MemoryUtil.nmemFree(data);
        return before - freeBytes();
    }

    private void texture(int format, int width, int height, int layout, int type, long data) {
        glBindTexture(GL_TEXTURE_2D, glGenTextures());
        glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, layout, type, data);
        if (this == MIPMAPPED) {
            glGenerateMipmap(GL_TEXTURE_2D);
        }
    }

    private static long freeBytes() {
        glFinish();
        return GL.getCapabilities().GL_NVX_gpu_memory_info
                ? 1024L * glGetInteger(NVXGPUMemoryInfo.GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX)
                : 0;
    }
}
