package io.gpupass.it.opengl;

import static org.lwjgl.glfw.GLFW.glfwInit;
import static org.lwjgl.glfw.GLFW.glfwWaitEventsTimeout;
import static org.lwjgl.opengl.GL11C.glFinish;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.AgentThreads;
import io.gpupass.it.probe.Jmx;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.lwjgl.opengl.GL11C;
import org.lwjgl.opengl.GL20C;
import org.lwjgl.opengl.GL30C;

/** OpenGL programs whose render threads spend their time in known ways. */
public final class RenderThread {
    public static final int WARM_UP = 50;

    /** After warming up, the game stutters in every fifth of this many frames. */
    public static final int PERIODIC = 60;

    public static final int INPUT = 120;
    public static final int LOADER = 130;
    public static final int PICK = 140;
    public static final int MESHES = 170;
    public static final int LAST = 180;

    private static final int HEAVY_SIZE = 256;

    private final Context context = new Context(Context.Kind.FAST);
    private final int target = Paint.framebuffer(HEAVY_SIZE);
    private final int light = Paint.raster("colour = vec4(1);");
    private final int heavy =
            Paint.raster("float x = gl_FragCoord.x; for (int i = 0; i < 400; i++) x = sin(x) + 1; colour = vec4(x);");

    private RenderThread() {
        Paint.prepare();
        burn(1);
        glFinish();
    }

    public static void main(String[] args) throws InterruptedException, IOException {
        RenderThread program = new RenderThread();
        AgentThreads.await("gpupass-sampler");
        switch (args[0]) {
            case "game" -> program.game();
            case "editor" -> program.editor();
            default -> program.profiled();
        }
    }

    private void game() throws InterruptedException {
        for (int frame = 1; frame <= LAST; frame++) {
            if (frame == WARM_UP - 5 || frame == WARM_UP) {
                // On a busy machine the agent may still be starting, and not know the usual frame time yet.
                Jmx.awaitFrames(frame - 4);
            } else if (frame > WARM_UP && frame <= WARM_UP + PERIODIC && frame % 5 == 0) {
                loadChunk();
            } else if (frame == INPUT) {
                awaitInput();
            } else if (frame == LOADER) {
                awaitLoader();
            } else if (frame == PICK) {
                burn(2);
                pick();
            } else if (frame == MESHES) {
                drawMeshes();
            }
            Thread.sleep(4);
            // A pbuffer's swap holds nothing back, so a slow driver would use up the slots.
            glFinish();
            frame();
        }
    }

    /** Its waits are all alike, so no frame is late. Two of them are longer. */
    private void editor() {
        glfwInit();
        for (int frame = 1; frame <= 90; frame++) {
            glfwWaitEventsTimeout(frame == 60 ? 0.4 : frame == 70 ? 1.2 : 0.02);
            frame();
        }
    }

    /** Each half of the frames runs on a thread of its own. It ends when its input does. */
    private void profiled() throws InterruptedException, IOException {
        play(this::think, false);
        context.release();
        Thread next = new Thread(() -> {
            context.makeCurrent();
            play(this::animate, true);
            // The agent reads the last results at a swap.
            glFinish();
            context.swap();
            context.release();
        });
        next.start();
        next.join();
        Jmx.scenario("end", 2 * WARM_UP);
        System.out.println("played");
        System.in.transferTo(System.out);
    }

    private void play(Runnable work, boolean stutters) {
        for (int frame = 1; frame <= WARM_UP; frame++) {
            work.run();
            burn(1);
            pick();
            limit();
            if (stutters && frame == WARM_UP - 5) {
                saveGame();
            }
            frame();
        }
    }

    private void frame() {
        GL30C.glBindFramebuffer(GL30C.GL_FRAMEBUFFER, 0);
        GL20C.glUseProgram(light);
        GL11C.glViewport(0, 0, Context.SIZE, Context.SIZE);
        Paint.draw();
        context.swap();
    }

    /** The slow pass comes when the frame has no room left for it. */
    private void drawMeshes() {
        for (int mesh = 0; mesh < 300; mesh++) {
            Paint.group("mesh", Paint::draw);
        }
        burn(2);
        glFinish();
    }

    /** One draw covers a sixteenth of the target. With more, each covers all of it. */
    private void burn(int draws) {
        GL30C.glBindFramebuffer(GL30C.GL_FRAMEBUFFER, target);
        GL20C.glUseProgram(heavy);
        GL11C.glViewport(0, 0, HEAVY_SIZE, draws == 1 ? HEAVY_SIZE / 16 : HEAVY_SIZE);
        for (int i = 0; i < draws; i++) {
            Paint.draw();
        }
    }

    private void pick() {
        GL11C.glReadPixels(0, 0, 1, 1, GL11C.GL_RGBA, GL11C.GL_UNSIGNED_BYTE, new int[1]);
    }

    private void think() {
        spin(10);
    }

    private void animate() {
        spin(10);
    }

    private static void loadChunk() {
        spin(100);
    }

    private static void saveGame() {
        spin(400);
    }

    private static void awaitInput() throws InterruptedException {
        boolean unused = new CountDownLatch(1).await(1200, TimeUnit.MILLISECONDS);
    }

    private static void awaitLoader() throws InterruptedException {
        boolean unused = new CountDownLatch(1).await(200, TimeUnit.MILLISECONDS);
    }

    private static void limit() {
        try {
            Thread.sleep(5);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void spin(long ms) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(ms);
        while (end - System.nanoTime() > 0) {
            Thread.onSpinWait();
        }
    }
}
