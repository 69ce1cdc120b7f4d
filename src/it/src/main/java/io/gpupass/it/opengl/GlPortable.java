package io.gpupass.it.opengl;

import static org.lwjgl.opengl.GL30C.*;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import java.io.IOException;

/** Two passes a frame, with nothing but the JDK and any LWJGL. With an argument, it first waits for a line of input. */
public final class GlPortable {
    public static final int FRAMES = 10;

    private GlPortable() {}

    public static void main(String[] args) throws IOException {
        if (args.length > 0) {
            if (args[0].equals("loaded")) {
                new Context(Context.Kind.CORE).close();
            }
            System.out.println("waiting");
            System.in.read();
        }
        run(() -> {}, () -> {});
    }

    public static void run(Runnable frameDone, Runnable allDone) {
        try (Context context = new Context(Context.Kind.CORE)) {
            Paint.prepare();
            int other = Paint.framebuffer(8);
            for (int i = 0; i < FRAMES; i++) {
                glBindFramebuffer(GL_FRAMEBUFFER, other);
                Paint.group("shadow", Paint::draw);
                glBindFramebuffer(GL_FRAMEBUFFER, 0);
                Paint.group("scene", Paint::draw);
                glFinish();
                context.swap();
                frameDone.run();
            }
            allDone.run();
        }
    }
}
