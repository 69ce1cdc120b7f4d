package io.gpupass.opengl;

import io.gpupass.frames.Blocking;
import org.jspecify.annotations.Nullable;

/** What a hooked method means to the agent. {@link GlCallTable} says which methods these are, and their arguments. */
public enum GlCall {
    DRAW,
    CLEAR,
    /** {@code glBegin} and {@code glEnd}. */
    BEGIN,
    END,
    CALL_LIST,
    NEW_LIST,
    END_LIST,
    DISPATCH,
    TRANSFER,
    /** A transfer into a framebuffer, which may be the window's. */
    BLIT,
    /** Data for a texture or a buffer, which a driver may flush for. */
    UPLOAD,
    /** A question that a threaded driver synchronizes on, and in which it may wait for the display. */
    QUESTION,
    READ_BACK(Blocking.WAIT),
    FLUSH,
    FINISH(Blocking.WAIT),
    WAIT(Blocking.WAIT),
    /** A fence, for which the host is likely to wait. */
    FENCE,
    /** A buffer is mapped. If it is for reading, the driver waits for the GPU. */
    MAP,
    MAP_RANGE,
    COMPILE(Blocking.PIPELINE),
    SWAP(Blocking.PRESENT),
    BIND_FRAMEBUFFER,
    ATTACH,
    ATTACH_NAMED,
    DRAW_BUFFERS,
    VIEWPORT,
    USE_PROGRAM,
    PUSH_GROUP,
    POP_GROUP,
    LABEL,
    DELETE,
    DELETE_QUERIES,
    USE_QUERY,
    END_QUERY,
    CAPABILITIES,
    MAKE_CURRENT,
    DESTROY_CONTEXT,
    DESTROY_WINDOW,
    /** {@code glfwTerminate} or {@code eglTerminate}, which end all of their contexts. */
    TERMINATE;

    /** How the time that the host spends in the call counts, or null if it is the program's own. */
    final @Nullable Blocking blocking;

    GlCall() {
        this(null);
    }

    GlCall(@Nullable Blocking blocking) {
        this.blocking = blocking;
    }

    /** Returns true if it draws, clears or dispatches. A new display list does so only in one {@code mode}. */
    boolean isWork(long mode) {
        return switch (this) {
            case DRAW, CLEAR, BEGIN, CALL_LIST, DISPATCH -> true;
            default -> this == NEW_LIST && mode == Gl.COMPILE_AND_EXECUTE;
        };
    }
}
