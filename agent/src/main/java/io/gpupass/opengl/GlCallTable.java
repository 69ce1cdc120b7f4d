package io.gpupass.opengl;

import static io.gpupass.weave.Source.constant;
import static io.gpupass.weave.Source.pair;
import static io.gpupass.weave.Source.parameter;

import io.gpupass.weave.CallTable;
import io.gpupass.weave.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods that are hooked. A row also stands for the method's {@code n} form, and for its extensions' aliases. */
final class GlCallTable implements CallTable {
    private static final List<String> VENDORS = List.of("ARB", "EXT", "KHR", "NV", "OVR", "APPLE", "NOK", "SGI");
    private static final Map<String, Hooked> ROWS = new HashMap<>();

    static {
        add(GlCall.DRAW, """
                glDrawArrays glDrawArraysInstanced glDrawArraysInstancedBaseInstance glDrawArraysIndirect
                glDrawElements glDrawElementsBaseVertex glDrawElementsIndirect glDrawElementsInstanced
                glDrawElementsInstancedBaseVertex glDrawElementsInstancedBaseInstance
                glDrawElementsInstancedBaseVertexBaseInstance glDrawRangeElements glDrawRangeElementsBaseVertex
                glMultiDrawArrays glMultiDrawArraysIndirect glMultiDrawArraysIndirectCount glMultiDrawElements
                glMultiDrawElementsBaseVertex glMultiDrawElementsIndirect glMultiDrawElementsIndirectCount
                glMultiDrawArraysIndirectBindless glMultiDrawArraysIndirectBindlessCount
                glMultiDrawElementsIndirectBindless glMultiDrawElementsIndirectBindlessCount
                glDrawTransformFeedback glDrawTransformFeedbackInstanced glDrawTransformFeedbackStream
                glDrawTransformFeedbackStreamInstanced glDrawMeshTasks glDrawMeshTasksIndirect
                glMultiDrawMeshTasksIndirect glMultiDrawMeshTasksIndirectCount glDrawCommands glDrawCommandsAddress
                glDrawCommandsStates glDrawCommandsStatesAddress glCallCommandList
                glDrawElementArray glDrawRangeElementArray glMultiDrawElementArray glMultiDrawRangeElementArray
                glDrawTexture glDrawVkImage glDrawPixels glCopyPixels glBitmap glEvalMesh1 glEvalMesh2
                glRecti glRects glRectf glRectd glRectiv glRectsv glRectfv glRectdv""");
        add(GlCall.CLEAR, "glClear glClearBufferiv glClearBufferuiv glClearBufferfv glClearBufferfi");
        add(GlCall.CLEAR_NAMED, """
                glClearNamedFramebufferiv glClearNamedFramebufferuiv glClearNamedFramebufferfv
                glClearNamedFramebufferfi""", parameter(0));
        add(GlCall.BEGIN, "glBegin");
        add(GlCall.END, "glEnd");
        add(GlCall.CALL_LIST, "glCallList glCallLists");
        add(GlCall.NEW_LIST, "glNewList", parameter(1));
        add(GlCall.END_LIST, "glEndList");
        add(GlCall.DISPATCH, "glDispatchCompute glDispatchComputeGroupSize", parameter(0), parameter(1), parameter(2));
        add(GlCall.DISPATCH, "glDispatchComputeIndirect");

        add(GlCall.TRANSFER, "glBlitFramebuffer glBlitNamedFramebuffer glBlitFramebufferLayer glBlitFramebufferLayers");
        add(GlCall.TRANSFER, "glGenerateMipmap glGenerateTextureMipmap glGenerateMultiTexMipmap");
        add(GlCall.TRANSFER, """
                glCopyImageSubData glCopyTexImage1D glCopyTexImage2D glCopyTexSubImage1D glCopyTexSubImage2D
                glCopyTexSubImage3D glCopyTextureSubImage1D glCopyTextureSubImage2D glCopyTextureSubImage3D
                glClearTexImage glClearTexSubImage""");
        add(GlCall.READ_BACK, """
                glReadPixels glReadnPixels glGetTexImage glGetnTexImage glGetTextureImage glGetTextureSubImage
                glGetCompressedTexImage glGetCompressedTextureImage glGetCompressedTextureSubImage
                glGetBufferSubData glGetNamedBufferSubData""");
        add(GlCall.FLUSH, "glFlush");
        add(GlCall.FINISH, "glFinish");
        add(GlCall.WAIT, "glClientWaitSync glGetQueryObjectiv glGetQueryObjectuiv");
        add(GlCall.WAIT, "glGetQueryObjecti64v glGetQueryObjectui64v");
        add(GlCall.FENCE, "glFenceSync");
        add(GlCall.MAP, "glMapBuffer glMapNamedBuffer", parameter(1));
        add(GlCall.MAP_RANGE, "glMapBufferRange glMapNamedBufferRange", parameter(3));
        // A driver may compile in the background, and make the program wait when it asks for the outcome.
        add(GlCall.COMPILE, """
                glCompileShader glLinkProgram glProgramBinary glSpecializeShader glCreateShaderProgramv
                glGetShaderiv glGetProgramiv""");
        add(GlCall.BIND_FRAMEBUFFER, "glBindFramebuffer", parameter(0), parameter(1));
        attach("Texture TextureLayer TextureMultiview", 2, Gl.TEXTURE);
        attach("Texture1D Texture2D Texture3D", 3, Gl.TEXTURE);
        attach("Renderbuffer", 3, Gl.RENDERBUFFER);
        add(GlCall.VIEWPORT, "glViewport", parameter(2), parameter(3));
        add(GlCall.USE_PROGRAM, "glUseProgram glUseProgramObject", constant(Gl.PROGRAM), parameter(0));
        add(GlCall.USE_PROGRAM, "glBindProgramPipeline", constant(Gl.PROGRAM_PIPELINE), parameter(0));
        // A length below the constant means that the text ends in a zero byte.
        add(GlCall.PUSH_GROUP, "glPushDebugGroup", parameter(2), parameter(3), constant(0));
        add(GlCall.PUSH_GROUP, "glPushGroupMarker", parameter(0), parameter(1), constant(1));
        add(GlCall.POP_GROUP, "glPopDebugGroup glPopGroupMarker");
        add(GlCall.LABEL, "glObjectLabel glLabelObject", pair(0), parameter(2), parameter(3));
        add(GlCall.DELETE, "glDeleteProgram", constant(Gl.PROGRAM), parameter(0));
        delete("Framebuffers", Gl.FRAMEBUFFER);
        delete("Renderbuffers", Gl.RENDERBUFFER);
        delete("Textures", Gl.TEXTURE);
        delete("ProgramPipelines", Gl.PROGRAM_PIPELINE);
        delete("Queries", Gl.QUERY);
        add(GlCall.USE_QUERY, "glBeginQuery", parameter(0), parameter(1));
        add(GlCall.USE_QUERY, "glBeginQueryIndexed", parameter(0), parameter(2));
        add(GlCall.USE_QUERY, "glQueryCounter", parameter(1), parameter(0));

        add(GlCall.CAPABILITIES, "setCapabilities");
        // A swap gives its surface, and 1 if that is a GLFW window, which owns its context.
        add(GlCall.SWAP, "glfwSwapBuffers", parameter(0), constant(1));
        add(GlCall.SWAP, "SDL_GL_SwapWindow", parameter(0));
        add(GlCall.SWAP, "glXSwapBuffers eglSwapBuffers eglSwapBuffersWithDamage eglSwapBuffersRegion2", parameter(1));
        add(GlCall.SWAP, "SwapBuffers", constant(1));
        add(GlCall.MAKE_CURRENT, """
                glfwMakeContextCurrent SDL_GL_MakeCurrent eglMakeCurrent eglReleaseThread glXMakeCurrent
                glXMakeContextCurrent glXMakeCurrentRead wglMakeCurrent wglMakeContextCurrent""");
        add(GlCall.DESTROY_CONTEXT, "SDL_GL_DestroyContext", parameter(0));
        add(GlCall.DESTROY_CONTEXT, "eglDestroyContext glXDestroyContext", parameter(1));
        add(GlCall.DESTROY_WINDOW, "glfwDestroyWindow", parameter(0));
        add(GlCall.DESTROY_WINDOW, "glfwTerminate", constant(GlContext.ALL_WINDOWS));
    }

    @Override
    public @Nullable Hooked hooked(String method) {
        String name = method;
        for (String vendor : VENDORS) {
            name = name.endsWith(vendor) ? name.substring(0, name.length() - vendor.length()) : name;
        }
        Hooked exact = ROWS.get(name);
        return exact != null ? exact : ROWS.get(withoutN(name));
    }

    /** These calls return a pointer, which the advice that runs after a call cannot pass on. */
    @Override
    @SuppressWarnings("EnumOrdinal") // The rows number the calls in the same way.
    public boolean needsAfter(int call) {
        return switch (GlCall.values()[call]) {
            case FENCE, MAP, MAP_RANGE -> false;
            default -> true;
        };
    }

    @Override
    public @Nullable String functionField(String method) {
        String name = withoutN(method);
        // The other libraries have no overloads, and keep their function pointers elsewhere.
        return name.startsWith("egl") || (name.startsWith("gl") && !name.startsWith("glX") && !name.startsWith("glfw"))
                ? name
                : null;
    }

    private static String withoutN(String method) {
        return method.startsWith("ngl") || method.startsWith("negl") ? method.substring(1) : method;
    }

    private static void attach(String endings, int object, int type) {
        for (String ending : endings.split(" ", -1)) {
            add(GlCall.ATTACH, "glFramebuffer" + ending, pair(0), constant(type), parameter(object));
            add(GlCall.ATTACH_NAMED, "glNamedFramebuffer" + ending, pair(0), constant(type), parameter(object));
        }
    }

    /** The overload for an array hands the hook that array, and the native form a count and an address. */
    private static void delete(String objects, int type) {
        add(GlCall.DELETE_MANY, "glDelete" + objects, constant(type));
        add(GlCall.DELETE_MANY, "nglDelete" + objects, constant(type), parameter(0), parameter(1));
    }

    @SuppressWarnings("EnumOrdinal") // The number never leaves this JVM.
    private static void add(GlCall call, String methods, Source... given) {
        List<Source> sources = new ArrayList<>(List.of(given));
        while (sources.size() < 3) {
            sources.add(Source.ZERO);
        }
        for (String method : methods.replace('\n', ' ').split(" ", -1)) {
            ROWS.put(method, new Hooked(call.ordinal(), false, sources));
        }
    }
}
