/** Host programs that draw with OpenGL. */
@NullMarked
package io.gpupass.it.opengl;

import org.jspecify.annotations.NullMarked;
