package io.gpupass.it.opengl.kit;

import static org.lwjgl.opengl.GL43C.*;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Programs, framebuffers and draws in the current context. */
public final class Paint {
    static final String COVER = """
            void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }""";

    private Paint() {}

    /** Sets up a program whose every draw adds to the picture, so that a draw too many or too few shows in it. */
    public static void prepare() {
        glBindVertexArray(glGenVertexArrays());
        glUseProgram(raster("colour = vec4(gl_FragCoord.xy / 2048, 1.0 / 255, 0);"));
        glBlendFunc(GL_ONE, GL_ONE);
        glEnable(GL_BLEND);
    }

    /** Returns a program that covers the target, and runs these statements for each fragment. */
    public static int raster(String statements) {
        return covering("#version 330\nout vec4 colour;\nvoid main() {" + statements + "}");
    }

    public static int covering(String fragmentShader) {
        return link(shader(GL_VERTEX_SHADER, "#version 330\n" + COVER), shader(GL_FRAGMENT_SHADER, fragmentShader));
    }

    public static int compute() {
        return link(shader(GL_COMPUTE_SHADER, "#version 430\nlayout(local_size_x = 4) in;\nvoid main() {}"));
    }

    /** Returns a framebuffer with a new texture, which stays bound. The framebuffer does not. */
    public static int framebuffer(int size) {
        int texture = glGenTextures();
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, (ByteBuffer) null);
        int framebuffer = glGenFramebuffers();
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        return framebuffer;
    }

    public static void draw() {
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    public static void group(String label, Runnable body) {
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, label);
        body.run();
        glPopDebugGroup();
    }

    /** Returns a hash of the default framebuffer's pixels. */
    public static int picture() {
        int[] pixels = new int[Context.SIZE * Context.SIZE];
        glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
        glReadPixels(0, 0, Context.SIZE, Context.SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        return Arrays.hashCode(pixels);
    }

    private static int shader(int type, String source) {
        int shader = glCreateShader(type);
        glShaderSource(shader, source);
        glCompileShader(shader);
        return shader;
    }

    private static int link(int... shaders) {
        int program = glCreateProgram();
        for (int shader : shaders) {
            glAttachShader(program, shader);
        }
        glLinkProgram(program);
        if (glGetProgrami(program, GL_LINK_STATUS) == GL_FALSE) {
            throw new IllegalStateException(glGetProgramInfoLog(program));
        }
        return program;
    }
}
