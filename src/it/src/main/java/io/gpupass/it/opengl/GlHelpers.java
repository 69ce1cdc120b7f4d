package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.kit.Paint.group;
import static io.gpupass.it.probe.Operations.PATIENCE_MS;
import static org.lwjgl.egl.EGL10.eglDestroyContext;
import static org.lwjgl.opengl.GL11.glFinish;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import io.gpupass.it.probe.Operations;

/** Measures frames beside helper contexts, which draw once and never swap. */
public record GlHelpers(Context main) {
    public static void main(String[] args) {
        try (Context context = new Context(Context.Kind.CORE)) {
            Paint.prepare();
            GlHelpers host = new GlHelpers(context);
            host.frame();
            Jmx.await(Jmx.BEAN, () -> true);
            host.measure("finished", PATIENCE_MS, () -> host.onHelper(() -> group("bake", Paint::draw)));
            host.measure(
                    "destroyed",
                    PATIENCE_MS,
                    () -> eglDestroyContext(context.display, host.onHelper(Paint::draw).handle));
            host.measure("leftOpen", PATIENCE_MS, () -> host.onHelper(Paint::draw));
            host.measure("later", PATIENCE_MS, () -> {});
        }
    }

    private void frame() {
        group("main", Paint::draw);
        GlScenarios.endFrame(main);
    }

    private Context onHelper(Runnable work) {
        Context helper = new Context(Context.Kind.CORE);
        Paint.prepare();
        work.run();
        glFinish();
        main.makeCurrent();
        return helper;
    }

    private void measure(String name, long timeoutMs, Runnable beforeFrame) {
        Facts.print(name, Operations.measure(timeoutMs, () -> {
            beforeFrame.run();
            frame();
        }));
    }
}
