/**
 * A Vulkan device as the rest of the wing sees it: its traits, and the interfaces through which the agent calls it.
 * Tests put a simulated device behind them. Any thread may enter.
 */
@NullMarked
package io.gpupass.vulkan.driver;

import org.jspecify.annotations.NullMarked;
