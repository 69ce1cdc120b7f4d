/**
 * Just enough Vulkan to keep a host program or a benchmark short.
 * Objects belong to their {@code Device} and go when it closes. Images stay in the general layout. Create objects on
 * one thread; recording and submitting allocate nothing.
 */
@NullMarked
package io.gpupass.it.kit;

import org.jspecify.annotations.NullMarked;
