package io.gpupass.bench.workload;

import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_CURRENT_PROGRAM;
import static org.lwjgl.opengl.GL33C.GL_POINTS;
import static org.lwjgl.opengl.GL33C.GL_RGBA;
import static org.lwjgl.opengl.GL33C.GL_RGBA8;
import static org.lwjgl.opengl.GL33C.GL_STREAM_DRAW;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glDeleteBuffers;
import static org.lwjgl.opengl.GL33C.glDeleteTextures;
import static org.lwjgl.opengl.GL33C.glDrawArrays;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGetInteger;
import static org.lwjgl.opengl.GL33C.glTexImage2D;
import static org.lwjgl.opengl.GL33C.glUseProgram;
import static org.lwjgl.opengl.GL33C.nglBufferData;

import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;

/** What a frame of OpenGL does to its objects, besides its passes. */
public enum Churn {
    /** As a sprite batch does, it gives one buffer data of another size 3,000 times, and draws after each. */
    UPLOADS,
    /** It makes 50 textures and 50 buffers, and deletes each when its successor is made. */
    OBJECTS,

    /** It binds a program and a texture by turns. */
    BINDS,
    /** It computes as much as for {@link #SPRITES}, and draws nothing. */
    LOGIC,
    /** It draws {@link Sprites}. This is the only one that Vulkan has too. */
    SPRITES;

    /** The calls of a frame of {@link #BINDS}. */
    public static final int BIND_CALLS = 10_000;

    /** Returns the work of one frame, for the context that is current. */
    Runnable frame() {
        ByteBuffer data = MemoryUtil.memCalloc(1024);
        long address = MemoryUtil.memAddress(data);
        int[] textures = new int[50];
        int[] buffers = new int[50];
        return switch (this) {
            case UPLOADS -> {
                int buffer = glGenBuffers();
                yield () -> {
                    for (int i = 0; i < 3_000; i++) {
                        glBindBuffer(GL_ARRAY_BUFFER, buffer);
                        nglBufferData(GL_ARRAY_BUFFER, 80L * (1 + i % 12), address, GL_STREAM_DRAW);
                        glDrawArrays(GL_POINTS, 0, 1);
                    }
                };
            }
            case BINDS -> {
                int program = glGetInteger(GL_CURRENT_PROGRAM);
                int texture = glGenTextures();
                yield () -> {
                    for (int i = 0; i < BIND_CALLS / 2; i++) {
                        glUseProgram(program);
                        glBindTexture(GL_TEXTURE_2D, texture);
                    }
                };
            }
            case LOGIC -> {
                Sprites sprites = new Sprites();
                yield () -> sprites.draw(() -> {});
            }
            case SPRITES -> {
                Sprites sprites = new Sprites();
                yield () -> sprites.draw(() -> glDrawArrays(GL_POINTS, 0, 1));
            }
            case OBJECTS ->
                () -> {
                    for (int i = 0; i < textures.length; i++) {
                        glDeleteTextures(textures[i]);
                        textures[i] = glGenTextures();
                        glBindTexture(GL_TEXTURE_2D, textures[i]);
                        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 16, 16, 0, GL_RGBA, GL_UNSIGNED_BYTE, data);
                        glDeleteBuffers(buffers[i]);
                        buffers[i] = glGenBuffers();
                        glBindBuffer(GL_ARRAY_BUFFER, buffers[i]);
                        nglBufferData(GL_ARRAY_BUFFER, data.capacity(), address, GL_STREAM_DRAW);
                    }
                };
        };
    }
}
