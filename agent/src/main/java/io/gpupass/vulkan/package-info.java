/**
 * Times Vulkan. It holds the table of calls to hook, and starts and ends the capture of each device. Its sub-packages follow the
 * host's work from {@code lwjgl} through {@code record} to {@code submit}.
 *
 * <p>Host threads enter it when they create or destroy a device, and the timing thread to poll one.
 */
@NullMarked
package io.gpupass.vulkan;

import org.jspecify.annotations.NullMarked;
