/**
 * Says which calls of Vulkan and of VMA make and destroy objects, for {@code memory=on}. It is entered by whichever
 * thread loads one of LWJGL's classes.
 */
@NullMarked
package io.gpupass.vulkan.memory;

import org.jspecify.annotations.NullMarked;
