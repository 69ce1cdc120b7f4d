/**
 * Names pipelines and shader objects for the flame graph. The host's threads enter it when they create one or draw.
 */
@NullMarked
package io.gpupass.vulkan.pipelines;

import org.jspecify.annotations.NullMarked;
