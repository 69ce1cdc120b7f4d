/**
 * GPU budgets in JUnit 5 tests. Start at {@link io.gpupass.junit.GpuTest}. Everything runs on the test's own thread.
 */
@NullMarked
package io.gpupass.junit;

import org.jspecify.annotations.NullMarked;
