/** A little OpenGL for the host programs and the benchmark. It links to every LWJGL that the agent times. */
@NullMarked
package io.gpupass.it.opengl.kit;

import org.jspecify.annotations.NullMarked;
