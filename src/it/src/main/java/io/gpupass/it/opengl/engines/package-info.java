/** Small scenes in real engines. */
@NullMarked
package io.gpupass.it.opengl.engines;

import org.jspecify.annotations.NullMarked;
