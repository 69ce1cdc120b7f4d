package io.gpupass.opengl.memory;

import static io.gpupass.opengl.memory.GlMemoryCall.ACTIVE_TEXTURE;
import static io.gpupass.opengl.memory.GlMemoryCall.BIND_BUFFER;
import static io.gpupass.opengl.memory.GlMemoryCall.BIND_RENDERBUFFER;
import static io.gpupass.opengl.memory.GlMemoryCall.BIND_TEXTURE;
import static io.gpupass.opengl.memory.GlMemoryCall.BIND_UNIT;
import static io.gpupass.opengl.memory.GlMemoryCall.BIND_UNITS;
import static io.gpupass.opengl.memory.GlMemoryCall.BIND_VERTEX_ARRAY;
import static io.gpupass.opengl.memory.GlMemoryCall.BOUND;
import static io.gpupass.opengl.memory.GlMemoryCall.BUFFER_DATA;
import static io.gpupass.opengl.memory.GlMemoryCall.CAPABILITIES;
import static io.gpupass.opengl.memory.GlMemoryCall.CREATE_PROGRAM;
import static io.gpupass.opengl.memory.GlMemoryCall.DELETE;
import static io.gpupass.opengl.memory.GlMemoryCall.DELETE_PROGRAM;
import static io.gpupass.opengl.memory.GlMemoryCall.DESTROY;
import static io.gpupass.opengl.memory.GlMemoryCall.ELEMENT_BUFFER;
import static io.gpupass.opengl.memory.GlMemoryCall.GENERATE;
import static io.gpupass.opengl.memory.GlMemoryCall.IMAGE;
import static io.gpupass.opengl.memory.GlMemoryCall.LABEL;
import static io.gpupass.opengl.memory.GlMemoryCall.MAKE_CURRENT;
import static io.gpupass.opengl.memory.GlMemoryCall.MIPMAPS;
import static io.gpupass.opengl.memory.GlMemoryCall.MULTISAMPLE;
import static io.gpupass.opengl.memory.GlMemoryCall.PARAMETER;
import static io.gpupass.opengl.memory.GlMemoryCall.RENDERBUFFER;
import static io.gpupass.opengl.memory.GlMemoryCall.STORAGE;
import static io.gpupass.opengl.memory.GlMemoryCall.SYNCHRONIZED;
import static io.gpupass.opengl.memory.GlMemoryCall.UNIT_IMAGE;
import static io.gpupass.opengl.memory.GlMemoryCall.UNIT_MIPMAPS;
import static io.gpupass.weave.Source.ZERO;
import static io.gpupass.weave.Source.constant;
import static io.gpupass.weave.Source.parameter;

import io.gpupass.memory.ObjectKind;
import io.gpupass.weave.CallTable;
import io.gpupass.weave.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The methods that are hooked, in OpenGL and OpenGL ES alike. A row also stands for the method's {@code n} form and for
 * its extensions' aliases, unless these have rows of their own.
 */
@SuppressWarnings("EnumOrdinal") // The numbers never leave this JVM.
final class GlMemoryTable implements CallTable {
    private static final List<String> VENDORS = List.of("ARB", "EXT", "KHR", "OES", "NV", "APPLE", "ANGLE", "IMG");
    private static final Source BOUND_ONE = constant(BOUND);

    /** Stands for GLFW where an EGL display would be the window system. */
    private static final Source GLFW = constant(-1);

    private static final Map<String, Hooked> ROWS = new HashMap<>();

    static {
        objects("Textures", ObjectKind.TEXTURE);
        objects("Buffers", ObjectKind.BUFFER);
        objects("Renderbuffers", ObjectKind.RENDERBUFFER);
        objects("Framebuffers", ObjectKind.FRAMEBUFFER);
        objects("VertexArrays", ObjectKind.VERTEX_ARRAY);
        Source texture = constant(ObjectKind.TEXTURE.ordinal());
        add(GENERATE, "glCreateTextures", texture, ZERO, ZERO, parameter(0));
        add(GENERATE, "nglCreateTextures", texture, parameter(1), parameter(2), parameter(0));
        add(CREATE_PROGRAM, "glCreateProgram glCreateProgramObject glCreateShaderProgram glCreateShaderProgramv");
        addBefore(DELETE_PROGRAM, "glDeleteProgram glDeleteObject", parameter(0), ZERO, ZERO);
        add(LABEL, "glObjectLabel", parameter(0), parameter(1), parameter(2), parameter(3), constant(0));
        add(LABEL, "glLabelObject", parameter(0), parameter(1), parameter(2), parameter(3), constant(1));

        add(BIND_BUFFER, "glBindBuffer", parameter(0), parameter(1));
        add(BIND_BUFFER, "glBindBufferBase glBindBufferRange glBindBufferOffset", parameter(0), parameter(2));
        add(BIND_VERTEX_ARRAY, "glBindVertexArray", parameter(0));
        add(ELEMENT_BUFFER, "glVertexArrayElementBuffer", parameter(0), parameter(1));
        add(BUFFER_DATA, "glBufferData", BOUND_ONE, parameter(0), parameter(1));
        add(BUFFER_DATA, "glBufferStorage", BOUND_ONE, parameter(0), parameter(1), parameter(Source.LAST));
        add(BUFFER_DATA, "glNamedBufferData", parameter(0), ZERO, parameter(1));
        add(BUFFER_DATA, "glNamedBufferStorage", parameter(0), ZERO, parameter(1), parameter(Source.LAST));

        add(BIND_RENDERBUFFER, "glBindRenderbuffer", parameter(1));
        renderbuffer("", ZERO, 1);
        renderbuffer("Multisample", parameter(1), 2);
        renderbuffer("MultisampleCoverage MultisampleAdvancedAMD", parameter(2), 3);

        add(ACTIVE_TEXTURE, "glActiveTexture", parameter(0));
        add(BIND_TEXTURE, "glBindTexture", parameter(0), parameter(1));
        add(BIND_TEXTURE, "glBindMultiTexture", parameter(1), parameter(2), parameter(0));
        add(BIND_UNIT, "glBindTextureUnit", parameter(0), parameter(1));
        add(BIND_UNITS, "glBindTextures", parameter(0));
        add(BIND_UNITS, "nglBindTextures", parameter(0), parameter(1), parameter(2));
        for (int dimensions = 1; dimensions <= 3; dimensions++) {
            textures(dimensions);
        }
        add(MIPMAPS, "glGenerateMipmap", BOUND_ONE, parameter(0));
        add(MIPMAPS, "glGenerateTextureMipmap", parameter(0));
        add(UNIT_MIPMAPS, "glGenerateMultiTexMipmap", parameter(0), parameter(1));
        add(PARAMETER, "glTexParameteri", BOUND_ONE, parameter(0), parameter(1), parameter(2));
        add(PARAMETER, "glTextureParameteri", parameter(0), ZERO, parameter(1), parameter(2));
        add(PARAMETER, "glTextureParameteriEXT", parameter(0), parameter(1), parameter(2), parameter(3));

        add(SYNCHRONIZED, "glFinish glReadPixels glClientWaitSync");
        add(SYNCHRONIZED, "glfwSwapBuffers SDL_GL_SwapWindow glXSwapBuffers eglSwapBuffers SwapBuffers");
        add(CAPABILITIES, "setCapabilities");
        add(MAKE_CURRENT, "glfwMakeContextCurrent", GLFW, parameter(0));
        add(MAKE_CURRENT, "eglMakeCurrent", parameter(0));
        add(MAKE_CURRENT, "SDL_GL_MakeCurrent eglReleaseThread glXMakeCurrent glXMakeContextCurrent");
        add(MAKE_CURRENT, "wglMakeCurrent wglMakeContextCurrent");
        addBefore(DESTROY, "eglDestroyContext glXDestroyContext wglDeleteContext", parameter(Source.LAST), ZERO, ZERO);
        addBefore(DESTROY, "SDL_GL_DestroyContext glfwDestroyWindow eglTerminate", parameter(0), ZERO, ZERO);
        addBefore(DESTROY, "glfwTerminate", GLFW, ZERO, ZERO);
    }

    @Override
    public @Nullable Hooked hooked(String method) {
        Hooked row = ROWS.getOrDefault(method, ROWS.get(withoutN(method)));
        for (String vendor : VENDORS) {
            if (row == null && method.endsWith(vendor)) {
                row = hooked(method.substring(0, method.length() - vendor.length()));
            }
        }
        return row;
    }

    @Override
    public boolean needsAfter(int call) {
        return false;
    }

    @Override
    public @Nullable String functionField(String method) {
        String name = withoutN(method);
        // The window systems have no overloads, and keep their function pointers elsewhere.
        return name.startsWith("gl") && !name.startsWith("glX") && !name.startsWith("glfw") ? name : null;
    }

    private static String withoutN(String method) {
        return method.startsWith("ngl") ? method.substring(1) : method;
    }

    /** The overload for an array hands the hook that array, and the native form a count and an address. */
    private static void objects(String plural, ObjectKind kind) {
        Source number = constant(kind.ordinal());
        add(GENERATE, "glGen" + plural + " glCreate" + plural, number);
        add(GENERATE, "nglGen" + plural + " nglCreate" + plural, number, parameter(0), parameter(1));
        addBefore(DELETE, "glDelete" + plural, number, ZERO, ZERO);
        addBefore(DELETE, "nglDelete" + plural, number, parameter(0), parameter(1));
    }

    /** The width and the height follow the format. */
    private static void renderbuffer(String endings, Source samples, int format) {
        for (String ending : endings.split(" ", -1)) {
            Source width = parameter(format + 1);
            Source height = parameter(format + 2);
            add(RENDERBUFFER, "glRenderbufferStorage" + ending, BOUND_ONE, samples, parameter(format), width, height);
            add(
                    RENDERBUFFER,
                    "glNamedRenderbufferStorage" + ending,
                    parameter(0),
                    samples,
                    parameter(format),
                    width,
                    height);
        }
    }

    /** EXT_direct_state_access gives a texture and its target, where OpenGL 4.5 gives only the texture. */
    private static void textures(int dimensions) {
        String d = dimensions + "D";
        for (String prefix : List.of("gl", "glCompressed", "glCopy")) {
            texture(IMAGE, prefix + "TexImage" + d, BOUND_ONE, 0, dimensions);
            texture(IMAGE, prefix + "TextureImage" + d, parameter(0), 1, dimensions);
            texture(UNIT_IMAGE, prefix + "MultiTexImage" + d, parameter(0), 1, dimensions);
        }
        texture(MULTISAMPLE, "glTexImage" + d + "Multisample", BOUND_ONE, 0, dimensions);
        for (GlMemoryCall call : List.of(STORAGE, MULTISAMPLE)) {
            String ending = call == STORAGE ? d : d + "Multisample";
            texture(call, "glTexStorage" + ending, BOUND_ONE, 0, dimensions);
            texture(call, "glTextureStorage" + ending, parameter(0), 0, dimensions);
            texture(call, "glTextureStorage" + ending + "EXT", parameter(0), 1, dimensions);
        }
    }

    /** From index {@code first} on, the parameters are the target or the texture, a level or a count, the format, and the size. */
    private static void texture(GlMemoryCall call, String method, Source object, int first, int dimensions) {
        // A copy gives its corner in the framebuffer before its size.
        int width = first + (method.startsWith("glCopy") ? 5 : 3);
        boolean hasPixels = (call == IMAGE || call == UNIT_IMAGE) && !method.startsWith("glCo");
        Source target = object.equals(parameter(first)) ? ZERO : parameter(first);
        Source height = dimensions > 1 ? parameter(width + 1) : constant(1);
        Source depth = dimensions > 2 ? parameter(width + 2) : constant(1);
        Source type = hasPixels ? parameter(width + dimensions + 2) : ZERO;
        add(
                call,
                method,
                object,
                target,
                parameter(first + 1),
                parameter(first + 2),
                parameter(width),
                height,
                depth,
                type);
    }

    private static void add(GlMemoryCall call, String methods, Source... sources) {
        put(methods, Hooked.wide(call.ordinal(), sources));
    }

    private static void addBefore(GlMemoryCall call, String methods, Source a, Source b, Source c) {
        put(methods, new Hooked(call.ordinal(), false, List.of(a, b, c)));
    }

    private static void put(String methods, Hooked row) {
        for (String method : methods.split(" ", -1)) {
            ROWS.put(method, row);
        }
    }
}
