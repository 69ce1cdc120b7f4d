package io.gpupass.it.opengl;

import static org.lwjgl.opengl.GL43C.*;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/**
 * Runs scenarios on a debug context each. After each it prints its picture and what the driver complained of, and takes
 * a snapshot. Arguments, if any, choose scenarios by name.
 */
public final class GlScenarios {
    public static final int FRAMES = 12;

    private final List<String> chosen;

    GlScenarios(String[] args) {
        chosen = List.of(args);
    }

    void run(String name, Context.Kind kind, Consumer<Context> body) {
        run(name, kind, FRAMES, body);
    }

    void run(String name, Context.Kind kind, int frames, Consumer<Context> body) {
        if (chosen.isEmpty() || chosen.contains(name)) {
            try (Context context = open(kind)) {
                body.accept(context);
                Facts.print(name + ".picture", Paint.picture());
                Facts.print(name + ".complaints", complaints());
            }
            // This ends the device, so that each scenario has its own names and messages.
            Context.terminate();
            Jmx.scenario(name, frames);
        }
    }

    static Context open(Context.Kind kind) {
        Context context = new Context(kind);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, (int[]) null, true);
        glDebugMessageControl(GL_DEBUG_SOURCE_APPLICATION, GL_DONT_CARE, GL_DONT_CARE, (int[]) null, false);
        glDebugMessageControl(GL_DEBUG_SOURCE_SHADER_COMPILER, GL_DONT_CARE, GL_DONT_CARE, (int[]) null, false);
        // A new pbuffer holds any pixels. The agent does not see this clear, so it is no pass.
        JNI.callV(GL_COLOR_BUFFER_BIT, context.capabilities.glClear);
        Paint.prepare();
        return context;
    }

    /** Returns the number of debug messages, and the pending error. It prints each distinct message. */
    static String complaints() {
        String summary = glGetInteger(GL_DEBUG_LOGGED_MESSAGES) + " messages, error " + glGetError();
        Set<String> texts = new LinkedHashSet<>();
        ByteBuffer text = BufferUtils.createByteBuffer(glGetInteger(GL_MAX_DEBUG_MESSAGE_LENGTH));
        while (glGetDebugMessageLog(1, (int[]) null, null, null, null, null, text) > 0) {
            texts.add(MemoryUtil.memUTF8(MemoryUtil.memAddress(text)));
        }
        texts.forEach(message -> System.out.println("OpenGL says: " + message));
        return summary;
    }

    static void frames(Context context, Runnable body) {
        for (int i = 0; i < FRAMES; i++) {
            body.run();
            endFrame(context);
        }
    }

    static void sleep(long ms) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(ms)) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }

    /** A pbuffer's swap holds nothing back, so the wait keeps the program from running out of slots. */
    static void endFrame(Context context) {
        glFinish();
        context.swap();
    }
}
