/**
 * The only code that names LWJGL: it decodes the host's calls, and makes the agent's own. It uses only what
 * is the same from LWJGL 3.2.3 on, which is why it reads newer structs by offset.
 *
 * <p>Every host thread that calls Vulkan enters it. The timing thread enters to poll results and the clock.
 */
@NullMarked
package io.gpupass.vulkan.lwjgl;

import org.jspecify.annotations.NullMarked;
