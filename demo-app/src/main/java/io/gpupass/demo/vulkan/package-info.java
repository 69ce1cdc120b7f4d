/** Thin helpers over Vulkan, with nothing of the scene in them. Main thread only. */
@NullMarked
package io.gpupass.demo.vulkan;

import org.jspecify.annotations.NullMarked;
