package io.gpupass.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Marks a test class that measures GPU work. The agent is attached, and the class's methods and constructor can take a
 * {@link GpuMeter}. A measurement sees the work of all threads, so no other test runs at the same time.
 *
 * <pre>
 * &#64;GpuTest
 * class ShadowTest {
 *     &#64;Test
 *     void staysInBudget(GpuMeter gpu) {
 *         GpuFrames frames = gpu.warmUp(10).measure(30, renderer::drawFrame);
 *         frames.assertPass("shadow").runsPerFrame(3);
 *         frames.assertPass("shadow").medianUnderMs(2);
 *         frames.assertPass("shadow").fragmentsUnder(1_000_000);
 *     }
 * }
 * </pre>
 *
 * <p>The agent starts with {@code stats=on,memory=on}. Further options go in JUnit's configuration parameter {@code
 * gpupass.options}, or in {@code GPU_PASS_} variables.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Isolated("It measures GPU work")
@ExtendWith(GpuExtension.class)
public @interface GpuTest {}
