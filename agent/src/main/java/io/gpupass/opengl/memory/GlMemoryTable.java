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
import static io.gpupass.opengl.memory.GlMemoryCall.ELEMENT_BUFFER;
import static io.gpupass.opengl.memory.GlMemoryCall.GENERATE;
import static io.gpupass.opengl.memory.GlMemoryCall.IMAGE;
import static io.gpupass.opengl.memory.GlMemoryCall.LABEL;
import static io.gpupass.opengl.memory.GlMemoryCall.MIPMAPS;
import static io.gpupass.opengl.memory.GlMemoryCall.MULTISAMPLE;
import static io.gpupass.opengl.memory.GlMemoryCall.PARAMETER;
import static io.gpupass.opengl.memory.GlMemoryCall.RENDERBUFFER;
import static io.gpupass.opengl.memory.GlMemoryCall.STORAGE;
import static io.gpupass.opengl.memory.GlMemoryCall.SYNCHRONIZED;
import static io.gpupass.weave.Source.ZERO;
import static io.gpupass.weave.Source.constant;
import static io.gpupass.weave.Source.pair;
import static io.gpupass.weave.Source.parameter;

import io.gpupass.memory.ObjectKind;
import io.gpupass.weave.CallTable;
import io.gpupass.weave.Source;
import java.util.List;

/** The methods that make, size and delete objects, in OpenGL and OpenGL ES alike. */
public final class GlMemoryTable extends CallTable {
    private static final Source BOUND_ONE = constant(BOUND);
    public static final CallTable ROWS = new GlMemoryTable();

    private GlMemoryTable() {
        super("ARB", "EXT", "KHR", "OES", "NV", "APPLE", "ANGLE", "IMG");
        objects("Textures", ObjectKind.TEXTURE);
        objects("Buffers", ObjectKind.BUFFER);
        objects("Renderbuffers", ObjectKind.RENDERBUFFER);
        objects("Framebuffers", ObjectKind.FRAMEBUFFER);
        objects("VertexArrays", ObjectKind.VERTEX_ARRAY);
        Source texture = number(ObjectKind.TEXTURE);
        addWide(GENERATE, "glCreateTextures", texture, ZERO, ZERO, parameter(0));
        addWide(GENERATE, "nglCreateTextures", texture, parameter(1), parameter(2), parameter(0));
        addWide(CREATE_PROGRAM, "glCreateProgram glCreateProgramObject glCreateShaderProgram glCreateShaderProgramv");
        add(DELETE_PROGRAM, "glDeleteProgram glDeleteObject", parameter(0));
        addWide(LABEL, "glObjectLabel", parameter(0), parameter(1), parameter(2), parameter(3), constant(0));
        addWide(LABEL, "glLabelObject", parameter(0), parameter(1), parameter(2), parameter(3), constant(1));

        addWide(BIND_BUFFER, "glBindBuffer", parameter(0), parameter(1));
        addWide(BIND_BUFFER, "glBindBufferBase glBindBufferRange glBindBufferOffset", parameter(0), parameter(2));
        addWide(BIND_VERTEX_ARRAY, "glBindVertexArray", parameter(0));
        addWide(ELEMENT_BUFFER, "glVertexArrayElementBuffer", parameter(0), parameter(1));
        addWide(BUFFER_DATA, "glBufferData", BOUND_ONE, parameter(0), parameter(1));
        addWide(BUFFER_DATA, "glBufferStorage", BOUND_ONE, parameter(0), parameter(1), parameter(Source.LAST));
        addWide(BUFFER_DATA, "glNamedBufferData", parameter(0), ZERO, parameter(1));
        addWide(BUFFER_DATA, "glNamedBufferStorage", parameter(0), ZERO, parameter(1), parameter(Source.LAST));

        addWide(BIND_RENDERBUFFER, "glBindRenderbuffer", parameter(1));
        renderbuffer("", ZERO, 1);
        renderbuffer("Multisample", parameter(1), 2);
        renderbuffer("MultisampleCoverage", parameter(2), 3);
        renderbuffer("MultisampleAdvancedAMD", parameter(2), 3);

        addWide(ACTIVE_TEXTURE, "glActiveTexture", parameter(0));
        addWide(BIND_TEXTURE, "glBindTexture", parameter(0), parameter(1));
        addWide(BIND_TEXTURE, "glBindMultiTexture", parameter(1), parameter(2), parameter(0));
        addWide(BIND_UNIT, "glBindTextureUnit", parameter(0), parameter(1));
        addWide(BIND_UNITS, "glBindTextures", parameter(0));
        addWide(BIND_UNITS, "nglBindTextures", parameter(0), parameter(1), parameter(2));
        for (int dimensions = 1; dimensions <= 3; dimensions++) {
            textures(dimensions);
        }
        addWide(MIPMAPS, "glGenerateMipmap", BOUND_ONE, parameter(0));
        addWide(MIPMAPS, "glGenerateTextureMipmap", parameter(0));
        addWide(MIPMAPS, "glGenerateMultiTexMipmap", pair(0), parameter(1));
        addWide(PARAMETER, "glTexParameteri", BOUND_ONE, parameter(0), parameter(1), parameter(2));
        addWide(PARAMETER, "glTextureParameteri", parameter(0), ZERO, parameter(1), parameter(2));
        addWide(PARAMETER, "glTextureParameteriEXT", parameter(0), parameter(1), parameter(2), parameter(3));

        addWide(SYNCHRONIZED, "glFinish glReadPixels glClientWaitSync");
        addWide(SYNCHRONIZED, "glfwSwapBuffers SDL_GL_SwapWindow glXSwapBuffers eglSwapBuffers SwapBuffers");
        addWide(CAPABILITIES, "setCapabilities");
    }

    /** The overload for an array hands the hook that array, and the native form a count and an address. */
    private void objects(String plural, ObjectKind kind) {
        Source number = number(kind);
        addWide(GENERATE, "glGen" + plural + " glCreate" + plural, number);
        addWide(GENERATE, "nglGen" + plural + " nglCreate" + plural, number, parameter(0), parameter(1));
        add(DELETE, "glDelete" + plural, number);
        add(DELETE, "nglDelete" + plural, number, parameter(0), parameter(1));
    }

    /** The width and the height follow the format. */
    private void renderbuffer(String ending, Source samples, int first) {
        Source format = parameter(first);
        Source width = parameter(first + 1);
        Source height = parameter(first + 2);
        addWide(RENDERBUFFER, "glRenderbufferStorage" + ending, BOUND_ONE, samples, format, width, height);
        addWide(RENDERBUFFER, "glNamedRenderbufferStorage" + ending, parameter(0), samples, format, width, height);
    }

    /** EXT_direct_state_access gives a texture and its target, where OpenGL 4.5 gives only the texture. */
    private void textures(int dimensions) {
        String d = dimensions + "D";
        for (String prefix : List.of("gl", "glCompressed", "glCopy")) {
            texture(IMAGE, prefix + "TexImage" + d, BOUND_ONE, 0, dimensions);
            texture(IMAGE, prefix + "TextureImage" + d, parameter(0), 1, dimensions);
            texture(IMAGE, prefix + "MultiTexImage" + d, pair(0), 1, dimensions);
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
    private void texture(GlMemoryCall call, String method, Source object, int first, int dimensions) {
        // A copy gives its corner in the framebuffer before its size.
        int width = first + (method.startsWith("glCopy") ? 5 : 3);
        boolean hasPixels = call == IMAGE && !method.startsWith("glCo");
        Source target = object.equals(parameter(first)) ? ZERO : parameter(first);
        Source height = dimensions > 1 ? parameter(width + 1) : constant(1);
        Source depth = dimensions > 2 ? parameter(width + 2) : constant(1);
        Source type = hasPixels ? parameter(width + dimensions + 2) : ZERO;
        Source level = parameter(first + 1);
        addWide(call, method, object, target, level, parameter(first + 2), parameter(width), height, depth, type);
    }
}
