package io.gpupass.it.opengl;

import static org.lwjgl.opengl.GL43.*;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;

/** Frames whose calls are known. The argument is the number of draws in the pass {@code sprites}. */
public final class GlCounted {
    private GlCounted() {}

    public static void main(String[] args) {
        int draws = Integer.parseInt(args[0]);
        new GlScenarios(new String[0]).run("counted", Context.Kind.COMPATIBILITY, context -> frames(context, draws));
    }

    private static void frames(Context context, int draws) {
        int raster = glGetInteger(GL_CURRENT_PROGRAM);
        int compute = Paint.compute();
        int texture = glGenTextures();
        int volume = glGenTextures();
        glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers());
        ByteBuffer bytes = BufferUtils.createByteBuffer(1_024);
        GlScenarios.frames(context, () -> {
            Paint.group("sprites", () -> {
                glViewport(0, 0, Context.SIZE, Context.SIZE / 2);
                glClear(GL_COLOR_BUFFER_BIT);
                for (int i = 0; i < draws; i++) {
                    glBindTexture(GL_TEXTURE_2D, texture);
                    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 100 / draws);
                }
                if (draws > 1) {
                    // These only go into a list, and so are no draws.
                    glNewList(1, GL_COMPILE);
                    glRecti(0, 0, 1, 1);
                    glRecti(0, 0, 1, 1);
                    glEndList();
                }
            });
            glUseProgram(compute);
            Paint.group("cull", () -> {
                glDispatchCompute(3, 1, 1);
                glDispatchCompute(3, 1, 1);
            });
            glUseProgram(raster);
            glBindTexture(GL_TEXTURE_3D, volume);
            allocate();
            upload(bytes);
            Paint.picture();
        });
    }

    /** None of these gives data. */
    private static void allocate() {
        glBufferData(GL_ARRAY_BUFFER, 4_096, GL_STREAM_DRAW);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, (ByteBuffer) null);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, (int[]) null);
    }

    /** Eight uploads of 1,024 + 40 + 12 + 256 + 96 + 64 + 48 + 8 bytes. */
    private static void upload(ByteBuffer bytes) {
        glBufferData(GL_ARRAY_BUFFER, bytes, GL_STREAM_DRAW);
        glBufferData(GL_ARRAY_BUFFER, new float[10], GL_STREAM_DRAW);
        glBufferSubData(GL_ARRAY_BUFFER, 4, new short[6]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 1, 4, 2, GL_RGB, GL_FLOAT, new float[24]);
        glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, 4, 4, 4, 0, GL_RED, GL_UNSIGNED_BYTE, bytes);
        glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 1, 4, 2, 3, GL_RED, GL_UNSIGNED_SHORT, bytes);
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RED_RGTC1, 4, 4, 0, bytes.slice(0, 8));
    }
}
