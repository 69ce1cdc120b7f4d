package io.gpupass.it.objects;

import static io.gpupass.it.objects.Ledger.step;
import static org.lwjgl.opengl.GL30C.glDeleteRenderbuffers;
import static org.lwjgl.opengl.GL45C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL45C.GL_DEBUG_OUTPUT_SYNCHRONOUS;
import static org.lwjgl.opengl.GL45C.GL_DEPTH24_STENCIL8;
import static org.lwjgl.opengl.GL45C.GL_DEPTH_COMPONENT16;
import static org.lwjgl.opengl.GL45C.GL_ELEMENT_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL45C.GL_FLOAT;
import static org.lwjgl.opengl.GL45C.GL_INVALID_VALUE;
import static org.lwjgl.opengl.GL45C.GL_MAX_TEXTURE_SIZE;
import static org.lwjgl.opengl.GL45C.GL_NO_ERROR;
import static org.lwjgl.opengl.GL45C.GL_PROXY_TEXTURE_2D;
import static org.lwjgl.opengl.GL45C.GL_R32F;
import static org.lwjgl.opengl.GL45C.GL_R8;
import static org.lwjgl.opengl.GL45C.GL_RENDERBUFFER;
import static org.lwjgl.opengl.GL45C.GL_RG;
import static org.lwjgl.opengl.GL45C.GL_RG32F;
import static org.lwjgl.opengl.GL45C.GL_RG8;
import static org.lwjgl.opengl.GL45C.GL_RGB;
import static org.lwjgl.opengl.GL45C.GL_RGB16F;
import static org.lwjgl.opengl.GL45C.GL_RGBA;
import static org.lwjgl.opengl.GL45C.GL_RGBA16F;
import static org.lwjgl.opengl.GL45C.GL_RGBA8;
import static org.lwjgl.opengl.GL45C.GL_STATIC_DRAW;
import static org.lwjgl.opengl.GL45C.GL_STREAM_DRAW;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE0;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE3;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_1D;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_1D_ARRAY;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_2D_ARRAY;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_2D_MULTISAMPLE;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_3D;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_CUBE_MAP;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_CUBE_MAP_ARRAY;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_CUBE_MAP_POSITIVE_X;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_MAX_LEVEL;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_RECTANGLE;
import static org.lwjgl.opengl.GL45C.GL_TRUE;
import static org.lwjgl.opengl.GL45C.GL_UNIFORM_BUFFER;
import static org.lwjgl.opengl.GL45C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL45C.glActiveTexture;
import static org.lwjgl.opengl.GL45C.glBindBuffer;
import static org.lwjgl.opengl.GL45C.glBindBufferBase;
import static org.lwjgl.opengl.GL45C.glBindRenderbuffer;
import static org.lwjgl.opengl.GL45C.glBindTexture;
import static org.lwjgl.opengl.GL45C.glBindTextureUnit;
import static org.lwjgl.opengl.GL45C.glBindVertexArray;
import static org.lwjgl.opengl.GL45C.glBufferData;
import static org.lwjgl.opengl.GL45C.glBufferStorage;
import static org.lwjgl.opengl.GL45C.glCompressedTexImage2D;
import static org.lwjgl.opengl.GL45C.glCopyTexImage2D;
import static org.lwjgl.opengl.GL45C.glCreateBuffers;
import static org.lwjgl.opengl.GL45C.glCreateProgram;
import static org.lwjgl.opengl.GL45C.glCreateRenderbuffers;
import static org.lwjgl.opengl.GL45C.glCreateTextures;
import static org.lwjgl.opengl.GL45C.glCreateVertexArrays;
import static org.lwjgl.opengl.GL45C.glDebugMessageCallback;
import static org.lwjgl.opengl.GL45C.glDeleteBuffers;
import static org.lwjgl.opengl.GL45C.glDeleteFramebuffers;
import static org.lwjgl.opengl.GL45C.glDeleteProgram;
import static org.lwjgl.opengl.GL45C.glDeleteTextures;
import static org.lwjgl.opengl.GL45C.glDeleteVertexArrays;
import static org.lwjgl.opengl.GL45C.glEnable;
import static org.lwjgl.opengl.GL45C.glGenBuffers;
import static org.lwjgl.opengl.GL45C.glGenFramebuffers;
import static org.lwjgl.opengl.GL45C.glGenRenderbuffers;
import static org.lwjgl.opengl.GL45C.glGenTextures;
import static org.lwjgl.opengl.GL45C.glGenVertexArrays;
import static org.lwjgl.opengl.GL45C.glGenerateMipmap;
import static org.lwjgl.opengl.GL45C.glGenerateTextureMipmap;
import static org.lwjgl.opengl.GL45C.glGetError;
import static org.lwjgl.opengl.GL45C.glGetInteger;
import static org.lwjgl.opengl.GL45C.glNamedBufferData;
import static org.lwjgl.opengl.GL45C.glNamedBufferStorage;
import static org.lwjgl.opengl.GL45C.glNamedRenderbufferStorageMultisample;
import static org.lwjgl.opengl.GL45C.glObjectLabel;
import static org.lwjgl.opengl.GL45C.glRenderbufferStorage;
import static org.lwjgl.opengl.GL45C.glTexImage1D;
import static org.lwjgl.opengl.GL45C.glTexImage2D;
import static org.lwjgl.opengl.GL45C.glTexImage2DMultisample;
import static org.lwjgl.opengl.GL45C.glTexImage3D;
import static org.lwjgl.opengl.GL45C.glTexParameteri;
import static org.lwjgl.opengl.GL45C.glTexStorage2D;
import static org.lwjgl.opengl.GL45C.glTextureStorage2D;
import static org.lwjgl.opengl.GL45C.glTextureStorage3D;
import static org.lwjgl.opengl.GL45C.glTextureStorage3DMultisample;
import static org.lwjgl.opengl.GL45C.glTextureView;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.probe.Facts;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.BufferUtils;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.opengl.EXTDirectStateAccess;
import org.lwjgl.opengl.EXTTextureCompressionS3TC;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL14;
import org.lwjgl.opengl.GLDebugMessageCallback;
import org.lwjgl.system.JNI;

/** Makes OpenGL objects in every way, first in one context of EGL and then in windows of GLFW that share theirs. */
public final class GlObjectsHost {
    private static final List<String> COMPLAINTS = new ArrayList<>();
    private static final int DXT1 = EXTTextureCompressionS3TC.GL_COMPRESSED_RGB_S3TC_DXT1_EXT;

    private GlObjectsHost() {}

    public static void main(String[] args) {
        try (Context context = new Context(Context.Kind.COMPATIBILITY)) {
            listen();
            mutableTextures();
            immutableTextures();
            bindings();
            buffers();
            others();
            context.swap();
            checkError();
        }
        Ledger.printTotals("contextEnded");
        windows();
        Facts.print("complaints", COMPLAINTS);
    }

    private static void mutableTextures() {
        step("2d", () -> image(newTexture(GL_TEXTURE_2D), 0, GL_RGBA8, 64, 32));
        step("again", () -> image(GL_TEXTURE_2D, 0, GL_RGBA8, 64, 32));
        step("resized", () -> image(GL_TEXTURE_2D, 0, GL_RGBA16F, 8, 4));
        step("generated", () -> glGenerateMipmap(GL_TEXTURE_2D));
        step("proxy", () -> image(GL_PROXY_TEXTURE_2D, 0, GL_RGBA8, 512, 512));
        step("smallestFirst", () -> {
            newTexture(GL_TEXTURE_2D);
            image(GL_TEXTURE_2D, 2, GL_RGB, 1, 1);
            image(GL_TEXTURE_2D, 1, GL_RGB, 3, 2);
            image(GL_TEXTURE_2D, 0, GL_RGB, 7, 5);
        });
        step("maxLevel", () -> {
            glTexParameteri(newTexture(GL_TEXTURE_2D), GL_TEXTURE_MAX_LEVEL, 1);
            image(GL_TEXTURE_2D, 0, GL_R8, 16, 16);
            glGenerateMipmap(GL_TEXTURE_2D);
        });
        step("automatic", () -> {
            glTexParameteri(newTexture(GL_TEXTURE_2D), GL14.GL_GENERATE_MIPMAP, GL_TRUE);
            image(GL_TEXTURE_2D, 0, GL_R8, 4, 4);
        });
        step("cube", () -> {
            newTexture(GL_TEXTURE_CUBE_MAP);
            for (int face = 0; face < 6; face++) {
                image(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, 4, 4);
            }
            glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
        });
        step("array", () -> layers(GL_TEXTURE_2D_ARRAY));
        step("volume", () -> layers(GL_TEXTURE_3D));
        step("1d", () -> glTexImage1D(newTexture(GL_TEXTURE_1D), 0, GL_RG32F, 10, 0, GL_RG, GL_FLOAT, new float[20]));
        step("rectangle", () -> image(newTexture(GL_TEXTURE_RECTANGLE), 0, GL_RGB16F, 5, 3));
        step(
                "compressed",
                () -> glCompressedTexImage2D(
                        newTexture(GL_TEXTURE_2D), 0, DXT1, 10, 6, 0, BufferUtils.createByteBuffer(48)));
        step("copied", () -> glCopyTexImage2D(newTexture(GL_TEXTURE_2D), 0, GL_RGBA8, 1, 2, 8, 4, 0));
        step(
                "multisample",
                () -> glTexImage2DMultisample(newTexture(GL_TEXTURE_2D_MULTISAMPLE), 4, GL_RGBA8, 8, 8, true));
        step(
                "ext",
                () -> EXTDirectStateAccess.glTextureImage2DEXT(
                        glGenTextures(), GL_TEXTURE_2D, 0, GL_RGBA8, 3, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, 0));
        step("unit", () -> {
            int unit = GL_TEXTURE0 + 3;
            EXTDirectStateAccess.glBindMultiTextureEXT(unit, GL_TEXTURE_2D, glGenTextures());
            EXTDirectStateAccess.glMultiTexImage2DEXT(
                    unit, GL_TEXTURE_2D, 0, GL_R8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, 0);
            EXTDirectStateAccess.glGenerateMultiTexMipmapEXT(unit, GL_TEXTURE_2D);
        });
        step("ownName", () -> {
            glBindTexture(GL_TEXTURE_2D, 5000);
            image(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2);
        });
        step("deleted", () -> glDeleteTextures(new int[] {5000, 0, 7000}));
        step("defaultTexture", () -> image(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2));
    }

    private static void immutableTextures() {
        step("storage", () -> glTexStorage2D(newTexture(GL_TEXTURE_2D), 3, GL_DEPTH24_STENCIL8, 16, 16));
        step("storageCompressed", () -> glTexStorage2D(newTexture(GL_TEXTURE_2D), 4, DXT1, 8, 8));
        step("namedCube", () -> glTextureStorage2D(glCreateTextures(GL_TEXTURE_CUBE_MAP), 2, GL_RGBA8, 4, 4));
        step("namedRows", () -> glTextureStorage2D(glCreateTextures(GL_TEXTURE_1D_ARRAY), 2, GL_R8, 8, 3));
        step("namedCubes", () -> glTextureStorage3D(glCreateTextures(GL_TEXTURE_CUBE_MAP_ARRAY), 1, GL_R8, 4, 4, 12));
        step(
                "namedSamples",
                () -> glTextureStorage3DMultisample(
                        glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE_ARRAY), 4, GL_RG8, 4, 4, 3, true));
        step("view", () -> {
            int original = glCreateTextures(GL_TEXTURE_2D);
            glTextureStorage2D(original, 1, GL_RGBA8, 4, 4);
            glGenerateTextureMipmap(original);
            glTextureView(glGenTextures(), GL_TEXTURE_2D, original, GL_R32F, 0, 1, 0, 1);
        });
    }

    /** The first of each pair gets storage, which its deletion shows. */
    private static void bindings() {
        int[] textures = new int[2];
        glGenTextures(textures);
        glActiveTexture(GL_TEXTURE3);
        glBindTexture(GL_TEXTURE_2D, textures[0]);
        glActiveTexture(GL_TEXTURE0);
        glBindTexture(GL_TEXTURE_2D, textures[1]);
        glActiveTexture(GL_TEXTURE3);
        fill();
        glObjectLabel(GL_TEXTURE, textures[0], "atlas");
        Ledger.printSite("atlas");
        step("byUnit", () -> glDeleteTextures(textures[0]));
        glBindTextureUnit(3, textures[1]);
        fill();
        glObjectLabel(GL_TEXTURE, textures[1], "lastOfPool");
        Ledger.printSite("lastOfPool");
        step("boundByName", () -> glDeleteTextures(textures[1]));

        int[] arrays = new int[2];
        int[] buffers = new int[2];
        glGenVertexArrays(arrays);
        glGenBuffers(buffers);
        for (int i = 0; i < 2; i++) {
            glBindVertexArray(arrays[i]);
            glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[i]);
        }
        glBindVertexArray(arrays[0]);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, new short[6], GL_STATIC_DRAW);
        step("byVertexArray", () -> glDeleteBuffers(buffers[0]));
    }

    private static void fill() {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, (ByteBuffer) null);
    }

    private static void buffers() {
        step("buffer", () -> {
            glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers());
            glBufferData(GL_ARRAY_BUFFER, 1000, GL_STREAM_DRAW);
        });
        step("bufferResized", () -> glBufferData(GL_ARRAY_BUFFER, new float[100], GL_STREAM_DRAW));
        step("indexed", () -> {
            glBindBufferBase(GL_UNIFORM_BUFFER, 1, glGenBuffers());
            glBufferStorage(GL_UNIFORM_BUFFER, new int[16], 0);
        });
        step("namedBuffers", () -> {
            glNamedBufferData(glCreateBuffers(), BufferUtils.createDoubleBuffer(3), GL_STATIC_DRAW);
            glNamedBufferStorage(glCreateBuffers(), 100, 0);
        });
    }

    private static void others() {
        step("renderbuffer", () -> {
            glBindRenderbuffer(GL_RENDERBUFFER, glGenRenderbuffers());
            glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, 10, 10);
        });
        step(
                "namedRenderbuffer",
                () -> glNamedRenderbufferStorageMultisample(glCreateRenderbuffers(), 4, GL_RGBA8, 10, 10));
        int[] names = new int[3];
        step("withoutBytes", () -> {
            names[0] = glGenFramebuffers();
            names[1] = glCreateVertexArrays();
            names[2] = glCreateProgram();
        });
        step("withoutBytesDeleted", () -> {
            glDeleteFramebuffers(names[0]);
            glDeleteVertexArrays(names[1]);
            glDeleteProgram(names[2]);
        });
    }

    /** All three windows have a texture of the same name, and the first two share it. */
    private static void windows() {
        GLFW.glfwInit();
        long first = window(0);
        int texture = glGenTextures();
        glBindTexture(GL_TEXTURE_2D, texture);
        fill();
        glGenFramebuffers();
        long second = window(first);
        step("sharedResized", () -> {
            glBindTexture(GL_TEXTURE_2D, texture);
            image(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8);
        });
        long apart = window(0);
        step("apart", () -> {
            glBindTexture(GL_TEXTURE_2D, texture);
            fill();
        });
        JNI.invokePV(second, GLFW.Functions.MakeContextCurrent);
        int afterUnseenSwitch = glGenRenderbuffers();
        GLFW.glfwMakeContextCurrent(second);
        step("unseenSwitch", () -> glDeleteRenderbuffers(afterUnseenSwitch));
        GLFW.glfwMakeContextCurrent(apart);
        step("firstClosed", () -> GLFW.glfwDestroyWindow(first));
        step("apartClosed", () -> GLFW.glfwDestroyWindow(apart));
        GLFW.glfwMakeContextCurrent(second);
        step("bindingKept", () -> image(GL_TEXTURE_2D, 0, GL_RGBA8, 16, 8));
        checkError();
        step("tooLarge", () -> image(GL_TEXTURE_2D, 0, GL_RGBA8, glGetInteger(GL_MAX_TEXTURE_SIZE) + 1, 8));
        Facts.print("tooLargeRefused", glGetError() == GL_INVALID_VALUE);
        GLFW.glfwTerminate();
        Ledger.printTotals("terminated");
    }

    private static long window(long share) {
        long window = GLFW.glfwCreateWindow(16, 16, "objects", 0, share);
        GLFW.glfwMakeContextCurrent(window);
        GL.createCapabilities();
        checkError();
        return window;
    }

    private static int newTexture(int target) {
        glBindTexture(target, glGenTextures());
        return target;
    }

    private static void image(int target, int level, int format, int width, int height) {
        glTexImage2D(target, level, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, 0);
    }

    private static void layers(int target) {
        glTexImage3D(newTexture(target), 0, GL_RGBA8, 4, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, new int[64]);
        glGenerateMipmap(target);
    }

    private static void listen() {
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(
                (source, type, id, severity, length, text, user) ->
                        COMPLAINTS.add(GLDebugMessageCallback.getMessage(length, text)),
                0);
    }

    private static void checkError() {
        int error = glGetError();
        if (error != GL_NO_ERROR) {
            COMPLAINTS.add("error " + error);
        }
    }
}
