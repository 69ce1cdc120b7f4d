package io.gpupass.opengl;

import static io.gpupass.weave.Source.constant;
import static io.gpupass.weave.Source.pair;
import static io.gpupass.weave.Source.parameter;

import io.gpupass.weave.CallTable;
import io.gpupass.weave.Source;

/** The methods that are hooked. */
final class GlCallTable extends CallTable {
    /** Stands for the name of a framebuffer where a call works on the one that is bound. */
    static final int BOUND = -1;

    /** Stands for the level and layer of a renderbuffer, which has neither. */
    static final int RENDERBUFFER_IMAGE = -1;

    /** Says of a swap's surface that it is a device context of Windows. */
    static final int DEVICE_CONTEXT = 1;

    static final CallTable ROWS = new GlCallTable();

    private GlCallTable() {
        super("ARB", "EXT", "KHR", "NV", "OVR", "APPLE", "NOK", "SGI", "OES", "ANGLE", "IMG");
        // A single direct draw gives its vertices, its instances and its mode.
        add(GlCall.DRAW, "glDrawArrays", parameter(2), constant(1), parameter(0));
        add(
                GlCall.DRAW,
                "glDrawArraysInstanced glDrawArraysInstancedBaseInstance",
                parameter(2),
                parameter(3),
                parameter(0));
        add(GlCall.DRAW, "glDrawElements glDrawElementsBaseVertex", parameter(1), constant(1), parameter(0));
        add(GlCall.DRAW, "glDrawRangeElements glDrawRangeElementsBaseVertex", parameter(3), constant(1), parameter(0));
        add(GlCall.DRAW, """
                glDrawElementsInstanced glDrawElementsInstancedBaseVertex glDrawElementsInstancedBaseInstance
                glDrawElementsInstancedBaseVertexBaseInstance""", parameter(1), parameter(4), parameter(0));
        add(GlCall.DRAW, """
                glDrawArraysIndirect glDrawElementsIndirect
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
                glRecti glRects glRectf glRectd glRectiv glRectsv glRectfv glRectdv
                glStencilFillPath glStencilStrokePath glCoverFillPath glCoverStrokePath glStencilThenCoverFillPath
                glStencilThenCoverStrokePath glStencilFillPathInstanced glStencilStrokePathInstanced
                glCoverFillPathInstanced glCoverStrokePathInstanced glStencilThenCoverFillPathInstanced
                glStencilThenCoverStrokePathInstanced""");
        add(GlCall.CLEAR, "glClear glClearBufferiv glClearBufferuiv glClearBufferfv glClearBufferfi", constant(BOUND));
        add(GlCall.CLEAR, """
                glClearNamedFramebufferiv glClearNamedFramebufferuiv glClearNamedFramebufferfv
                glClearNamedFramebufferfi""", parameter(0));
        add(GlCall.BEGIN, "glBegin");
        add(GlCall.END, "glEnd");
        add(GlCall.CALL_LIST, "glCallList glCallLists");
        add(GlCall.NEW_LIST, "glNewList", parameter(1));
        add(GlCall.END_LIST, "glEndList");
        add(GlCall.DISPATCH, "glDispatchCompute glDispatchComputeGroupSize", parameter(0), parameter(1), parameter(2));
        add(GlCall.DISPATCH, "glDispatchComputeIndirect");
        add(GlCall.BLIT, "glBlitFramebuffer glBlitFramebufferLayer glBlitFramebufferLayers", constant(BOUND));
        add(GlCall.BLIT, "glBlitNamedFramebuffer", parameter(1));
        add(GlCall.TRANSFER, """
                glGenerateMipmap glGenerateTextureMipmap glGenerateMultiTexMipmap glCopyImageSubData glCopyTexImage1D
                glCopyTexImage2D glCopyTexSubImage1D glCopyTexSubImage2D glCopyTexSubImage3D glCopyTextureImage1D
                glCopyTextureImage2D glCopyTextureSubImage1D glCopyTextureSubImage2D glCopyTextureSubImage3D
                glCopyMultiTexImage1D glCopyMultiTexImage2D glCopyMultiTexSubImage1D glCopyMultiTexSubImage2D
                glCopyMultiTexSubImage3D glClearTexImage glClearTexSubImage glClearBufferData glClearBufferSubData
                glClearNamedBufferData glClearNamedBufferSubData""");
        add(GlCall.READ_BACK, """
                glReadPixels glReadnPixels glGetTexImage glGetnTexImage glGetTextureImage glGetTextureSubImage
                glGetMultiTexImage glGetCompressedTexImage glGetnCompressedTexImage glGetCompressedTextureImage
                glGetCompressedTextureSubImage glGetCompressedMultiTexImage glGetBufferSubData
                glGetNamedBufferSubData""");
        // An upload gives its bytes. Every one into a texture counts as large.
        add(GlCall.UPLOAD, "glBufferData glNamedBufferData glBufferStorage glNamedBufferStorage", parameter(1));
        add(GlCall.UPLOAD, "glBufferSubData glNamedBufferSubData", parameter(2));
        add(GlCall.UPLOAD, """
                glTexImage2D glTexImage3D glTexSubImage2D glTexSubImage3D glTextureSubImage2D glTextureSubImage3D
                glCompressedTexImage2D glCompressedTexImage3D glCompressedTexSubImage2D glCompressedTexSubImage3D
                glCompressedTextureSubImage2D glCompressedTextureSubImage3D""", constant(Integer.MAX_VALUE));
        add(GlCall.QUESTION, "glGetError glCheckFramebufferStatus");
        ask("glGetBooleanv", GlDriver.Answer.BOOLEAN);
        ask("glGetIntegerv", GlDriver.Answer.INT);
        ask("glGetInteger64v", GlDriver.Answer.LONG);
        ask("glGetFloatv", GlDriver.Answer.FLOAT);
        add(GlCall.FLUSH, "glFlush");
        add(GlCall.FINISH, "glFinish");
        add(GlCall.WAIT, "glClientWaitSync glGetQueryObjectiv glGetQueryObjectuiv");
        add(GlCall.WAIT, "glGetQueryObjecti64v glGetQueryObjectui64v");
        add(GlCall.FENCE, "glFenceSync");
        add(GlCall.MAP, "glMapBuffer glMapNamedBuffer", parameter(1));
        add(GlCall.MAP_RANGE, "glMapBufferRange glMapNamedBufferRange", parameter(3));
        // A driver may compile in the background, and make the program wait when it asks for the outcome.
        add(GlCall.COMPILE, "glCompileShader glSpecializeShader glCreateShaderProgramv glGetShaderiv glGetProgramiv");
        add(GlCall.COMPILE, "glLinkProgram glProgramBinary", parameter(0));
        add(GlCall.BIND_FRAMEBUFFER, "glBindFramebuffer", parameter(0), parameter(1));
        attach("Texture", parameter(2), parameter(3));
        attach("TextureLayer", parameter(2), pair(3));
        attach("TextureMultiview TextureMultisampleMultiview", parameter(2), constant(GlFramebuffer.MULTIVIEW));
        attach("Texture1D Texture2D Texture2DMultisample", pair(2), parameter(4));
        attach("Texture3D", pair(2), pair(4));
        attach("Renderbuffer", parameter(3), constant(RENDERBUFFER_IMAGE));
        add(GlCall.DRAW_BUFFERS, "glDrawBuffer", constant(BOUND), parameter(0));
        add(GlCall.DRAW_BUFFERS, "glNamedFramebufferDrawBuffer glFramebufferDrawBuffer", parameter(0), parameter(1));
        list(GlCall.DRAW_BUFFERS, "glDrawBuffers", constant(BOUND), 0);
        list(GlCall.DRAW_BUFFERS, "glNamedFramebufferDrawBuffers", parameter(0), 1);
        list(GlCall.DRAW_BUFFERS, "glFramebufferDrawBuffers", parameter(0), 1);
        add(GlCall.VIEWPORT, "glViewport", parameter(2), parameter(3));
        add(GlCall.USE_PROGRAM, "glUseProgram glUseProgramObject", constant(Gl.PROGRAM), parameter(0));
        add(GlCall.USE_PROGRAM, "glBindProgramPipeline", constant(Gl.PROGRAM_PIPELINE), parameter(0));
        // A length below the constant means that the text ends in a zero byte.
        add(GlCall.PUSH_GROUP, "glPushDebugGroup", parameter(2), parameter(3), constant(0));
        add(GlCall.PUSH_GROUP, "glPushGroupMarker", parameter(0), parameter(1), constant(1));
        add(GlCall.POP_GROUP, "glPopDebugGroup glPopGroupMarker");
        add(GlCall.LABEL, "glObjectLabel glLabelObject", pair(0), parameter(2), parameter(3));
        add(GlCall.DELETE, "glDeleteProgram", constant(Gl.PROGRAM), parameter(0));
        list(GlCall.DELETE, "glDeleteFramebuffers", constant(Gl.FRAMEBUFFER), 0);
        list(GlCall.DELETE, "glDeleteRenderbuffers", constant(Gl.RENDERBUFFER), 0);
        list(GlCall.DELETE, "glDeleteTextures", constant(Gl.TEXTURE), 0);
        list(GlCall.DELETE, "glDeleteProgramPipelines", constant(Gl.PROGRAM_PIPELINE), 0);
        list(GlCall.DELETE_QUERIES, "glDeleteQueries", Source.ZERO, 0);
        add(GlCall.USE_QUERY, "glBeginQuery", parameter(0), parameter(1));
        add(GlCall.USE_QUERY, "glBeginQueryIndexed", parameter(0), parameter(2));
        add(GlCall.USE_QUERY, "glQueryCounter", parameter(1), parameter(0));

        add(GlCall.END_QUERY, "glEndQuery glEndQueryIndexed", parameter(0));
        add(GlCall.CAPABILITIES, "setCapabilities");
        // A swap gives its surface, and says if that is a device context, or a GLFW window, which owns its context.
        add(GlCall.SWAP, "glfwSwapBuffers", parameter(0), constant(GlContext.GLFW));
        add(GlCall.SWAP, "SDL_GL_SwapWindow CGLFlushDrawable", parameter(0));
        add(GlCall.SWAP, "glXSwapBuffers eglSwapBuffers eglSwapBuffersWithDamage eglSwapBuffersRegion2", parameter(1));
        // Newer versions of LWJGL put a parameter for the error code first.
        add(GlCall.SWAP, "SwapBuffers", parameter(Source.LAST), constant(DEVICE_CONTEXT));
        add(GlCall.DESTROY_CONTEXT, "wglDeleteContext", parameter(Source.LAST));
        add(GlCall.MAKE_CURRENT, """
                SDL_GL_MakeCurrent eglReleaseThread glXMakeCurrent
                glXMakeContextCurrent glXMakeCurrentRead wglMakeCurrent wglMakeContextCurrent CGLSetCurrentContext""");
        add(GlCall.MAKE_CURRENT, "glfwMakeContextCurrent", constant(GlContext.GLFW), parameter(0));
        add(GlCall.MAKE_CURRENT, "eglMakeCurrent", parameter(0));
        add(GlCall.DESTROY_CONTEXT, "SDL_GL_DestroyContext CGLDestroyContext", parameter(0));
        add(GlCall.DESTROY_CONTEXT, "eglDestroyContext glXDestroyContext", parameter(1));
        add(GlCall.DESTROY_WINDOW, "glfwDestroyWindow", parameter(0));
        add(GlCall.TERMINATE, "glfwTerminate", constant(GlContext.GLFW));
        add(GlCall.TERMINATE, "eglTerminate", parameter(0));
    }

    /** A fence and a mapping may wait too, but return a pointer, which the advice after a call cannot pass on. */
    @Override
    @SuppressWarnings("EnumOrdinal") // The rows number the calls in the same way.
    public boolean needsAfter(int number) {
        GlCall call = GlCall.values()[number];
        return switch (call) {
            case DRAW, CLEAR, CALL_LIST, NEW_LIST, DISPATCH, TRANSFER, BLIT -> true;
            case QUESTION, FLUSH, DESTROY_WINDOW, TERMINATE -> true;
            default -> call.blocking != null;
        };
    }

    /** The lower half of {@code object} is its name. Its upper half and {@code image} tell a face, level or layer. */
    private void attach(String endings, Source object, Source image) {
        for (String ending : endings.split(" ", -1)) {
            add(GlCall.ATTACH, "glFramebuffer" + ending, pair(0), object, image);
            add(GlCall.ATTACH_NAMED, "glNamedFramebuffer" + ending, pair(0), object, image);
        }
    }

    /** A question gives the name of its value, and where and in which type the answer goes. */
    private void ask(String method, GlDriver.Answer type) {
        add(GlCall.QUESTION, method, parameter(0), parameter(1), number(type));
    }

    /** The overload for an array hands the hook that array, and the native form a count and an address. */
    private void list(GlCall call, String method, Source first, int count) {
        add(call, method, first);
        add(call, "n" + method, first, parameter(count), parameter(count + 1));
    }
}
