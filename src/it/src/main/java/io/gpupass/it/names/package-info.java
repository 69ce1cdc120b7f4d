/** Vulkan programs whose passes are named in each of the ways there are. Only their main thread enters. */
@NullMarked
package io.gpupass.it.names;

import org.jspecify.annotations.NullMarked;
