package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.kit.Paint.group;
import static org.lwjgl.egl.EGL10.eglDestroyContext;
import static org.lwjgl.opengl.GL11.glFinish;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.Map;
import java.util.TreeMap;
import javax.management.openmbean.CompositeData;

/** Measures frames beside helper contexts, which draw once and never swap. */
public record GlHelpers(Context main) {
    private static final long LONG_MS = 20_000;

    public static void main(String[] args) {
        try (Context context = new Context(Context.Kind.CORE)) {
            Paint.prepare();
            GlHelpers host = new GlHelpers(context);
            host.frame();
            Jmx.await(Jmx.BEAN, () -> true);
            host.measure("finished", LONG_MS, () -> host.onHelper(() -> group("bake", Paint::draw)));
            host.measure(
                    "destroyed", LONG_MS, () -> eglDestroyContext(context.display, host.onHelper(Paint::draw).handle));
            host.measure("leftOpen", 100, () -> host.onHelper(Paint::draw));
            host.measure("later", LONG_MS, () -> {});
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
        Object id = GlFeatures.invoke("beginMeasurement");
        beforeFrame.run();
        frame();
        CompositeData measurement = (CompositeData) GlFeatures.invoke("endMeasurement", id, timeoutMs);
        Map<Object, Object> passes = new TreeMap<>();
        long dropped = 0;
        for (CompositeData device : (CompositeData[]) measurement.get("devices")) {
            dropped += (long) device.get("droppedPasses");
            for (CompositeData entry : (CompositeData[]) device.get("entries")) {
                passes.put(entry.get("label"), entry.get("passes"));
            }
        }
        Facts.print(name, measurement.get("complete") + " " + passes + " dropped=" + dropped);
    }
}
