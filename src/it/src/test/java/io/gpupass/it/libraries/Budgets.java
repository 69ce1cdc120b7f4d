package io.gpupass.it.libraries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.lwjgl.opengl.GL15C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL15C.GL_STATIC_DRAW;
import static org.lwjgl.opengl.GL15C.glBindBuffer;
import static org.lwjgl.opengl.GL15C.glBufferData;
import static org.lwjgl.opengl.GL15C.glDeleteBuffers;
import static org.lwjgl.opengl.GL15C.glGenBuffers;
import static org.lwjgl.opengl.GL43C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL43C.glBindFramebuffer;
import static org.lwjgl.opengl.GL43C.glFinish;

import io.gpupass.api.GpuPass;
import io.gpupass.api.Measurement;
import io.gpupass.api.Statistic;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.Facts;
import io.gpupass.junit.GpuFrames;
import io.gpupass.junit.GpuMeter;
import io.gpupass.junit.GpuTest;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A user's tests, some of which must fail. It runs the nested classes that its arguments name, and prints the results. */
public final class Budgets {
    /** One device for all tests, made by whichever comes first. */
    private static final class Shared {
        static final Workshop SHOP = new Workshop();
        static final VkCommandBuffer SHADOW = SHOP.render("shadow", 1);
        static final VkCommandBuffer CULL = SHOP.dispatch("cull", 4);
        static final VkCommandBuffer UPLOAD = SHOP.transfer("upload");
        static final VkCommandBuffer NOISE = SHOP.render("noise", 1);

        static synchronized void submit(VkCommandBuffer commands, int times) {
            SHOP.submit(commands, times);
        }

        /** A frame of five submits and no present. */
        static void drawFrame() {
            submit(UPLOAD, 1);
            submit(CULL, 1);
            submit(SHADOW, 3);
        }
    }

    private Budgets() {}

    public static void main(String[] names) {
        TestExecutionListener printer = new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest() || result.getThrowable().isPresent()) {
                    Facts.print(
                            test.getDisplayName().replaceAll("\\(.*", ""),
                            result.getThrowable()
                                    .map(thrown -> "FAILED "
                                            + String.valueOf(thrown.getMessage())
                                                    .replace("\n", "\\n"))
                                    .orElse("passed"));
                }
            }
        };
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(Arrays.stream(names)
                                        .map(name -> selectClass(Budgets.class.getName() + "$" + name))
                                        .toList())
                                .build(),
                        printer);
    }

    /** Is no GPU test, but makes the shared device, and submits to it. */
    static class Bystander {
        @RepeatedTest(value = 4, name = "noise {currentRepetition}")
        void makesNoise() throws InterruptedException {
            for (int i = 0; i < 50; i++) {
                Shared.submit(Shared.NOISE, 1);
                Thread.sleep(2);
            }
        }
    }

    static class Plain {
        @Test
        void needsNoGpu() {
            assertThat(GpuPass.isTiming()).isFalse();
        }
    }

    @GpuTest
    static class Passing {
        @RepeatedTest(value = 4, name = "within budget {currentRepetition}")
        void withinBudget(GpuMeter gpu) {
            GpuFrames frames = gpu.measure(10, Shared::drawFrame);
            frames.assertPass("shadow")
                    .runsPerFrame(3)
                    .medianUnderMs(10_000)
                    .verticesUnder(10)
                    .drawsUnder(4);
            frames.assertPass("cull").computeInvocationsUnder(4 * Compute.GROUP_SIZE + 1);
            frames.assertAllPasses().runsPerFrame(5).fragmentsUnder(2 * 3 * Scene.SIZE * Scene.SIZE);
        }

        @Nested
        class Inner {
            @Test
            void theWarmUpRunsAndDoesNotCount(GpuMeter gpu) {
                AtomicInteger runs = new AtomicInteger();
                gpu.warmUp(2)
                        .measure(3, () -> Shared.submit(Shared.SHADOW, runs.incrementAndGet() <= 2 ? 7 : 1))
                        .assertAllPasses()
                        .runsPerFrame(1);
                assertThat(runs).hasValue(5);
            }
        }
    }

    /** The context never swaps, so nothing but a measurement parts one draw from the next. */
    @GpuTest
    static class OpenGl {
        private Context context;
        private int shadowMap;

        @BeforeEach
        void drawSomethingElse() {
            context = new Context(Context.Kind.CORE);
            Paint.prepare();
            shadowMap = Paint.framebuffer(8);
            Paint.draw();
        }

        @AfterEach
        void close() {
            context.close();
        }

        @Test
        void openGlWithLabels(GpuMeter gpu) {
            GpuFrames frames = gpu.measure(5, () -> {
                Paint.draw();
                for (int i = 0; i < 3; i++) {
                    Paint.group("shadow", this::drawShadow);
                }
            });
            frames.assertPass("shadow").runsPerFrame(3).verticesUnder(10).drawsUnder(4);
            frames.assertAllPasses().runsPerFrame(4);
        }

        @Test
        void openGlWithoutLabels(GpuMeter gpu) {
            GpuFrames frames = gpu.measure(12, () -> {
                drawShadow();
                drawScene();
            });
            frames.assertPass("OpenGl.drawShadow").runsPerFrame(1);
            frames.assertPass("OpenGl.drawScene").runsPerFrame(1);
        }

        @Test
        void openGlMeasuredFromAnotherThread() throws Exception {
            CompletableFuture<Void> begun = new CompletableFuture<>();
            CompletableFuture<Void> drawn = new CompletableFuture<>();
            FutureTask<Measurement> measuring = new FutureTask<>(() -> GpuPass.measure(() -> {
                begun.complete(null);
                drawn.join();
            }));
            new Thread(measuring).start();
            begun.get();
            Paint.draw();
            Paint.draw();
            context.swap();
            drawn.complete(null);
            while (!measuring.isDone()) {
                glFinish();
                context.swap();
                // Empty frames at full speed would fill the stream while the timing thread starts the device.
                Thread.sleep(1);
            }
            assertThat(measuring.get().complete()).isTrue();
            assertThat(measuring.get().entries())
                    .singleElement()
                    .matches(pass -> pass.count(Statistic.VERTEX_INVOCATIONS).orElse(0) == 6);
        }

        @Test
        void buffersThatAreFreedLateAreNoLeak(GpuMeter gpu) {
            ArrayDeque<Integer> inFlight = new ArrayDeque<>();
            gpu.assertNoLeak(() -> {
                inFlight.add(upload());
                if (inFlight.size() > 3) {
                    glDeleteBuffers(inFlight.remove());
                }
            });
        }

        @Test
        void leaksABuffer(GpuMeter gpu) {
            gpu.assertNoLeak(this::upload);
        }

        private int upload() {
            int buffer = glGenBuffers();
            glBindBuffer(GL_ARRAY_BUFFER, buffer);
            glBufferData(GL_ARRAY_BUFFER, 100, GL_STATIC_DRAW);
            return buffer;
        }

        private void drawShadow() {
            glBindFramebuffer(GL_FRAMEBUFFER, shadowMap);
            Paint.draw();
            glBindFramebuffer(GL_FRAMEBUFFER, 0);
        }

        private void drawScene() {
            Paint.draw();
        }
    }

    @GpuTest
    static class Failing {
        private final GpuMeter gpu;

        Failing(GpuMeter gpu) {
            this.gpu = gpu;
        }

        @Test
        void wrongCount() {
            gpu.measure(2, Shared::drawFrame).assertPass("shadow").runsPerFrame(4);
        }

        @Test
        void tooSlow() {
            gpu.measure(2, Shared::drawFrame).assertPass("shadow").medianUnderMs(0.000_01);
        }

        @Test
        void tooMuchWork() {
            gpu.measure(Shared::drawFrame).assertPass("cull").computeInvocationsUnder(4 * Compute.GROUP_SIZE);
        }

        @Test
        void tooManyDraws() {
            gpu.measure(Shared::drawFrame).assertAllPasses().drawsUnder(3);
        }

        @Test
        void wrongName() {
            gpu.measure(Shared::drawFrame).assertPass("shadows");
        }

        @Test
        void nothingSubmitted() {
            gpu.measure(3, () -> {});
        }

        @Test
        void dropped() {
            VkCommandBuffer tooMany = Shared.SHOP.render("shadow", 20);
            gpu.measure(() -> Shared.submit(tooMany, 1));
        }
    }
}
