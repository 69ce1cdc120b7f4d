/**
 * Follows the OpenGL objects that the program makes and deletes, and computes their sizes, for {@code memory=on}. Only
 * host threads enter it, from inside their own OpenGL calls.
 */
@NullMarked
package io.gpupass.opengl.memory;

import org.jspecify.annotations.NullMarked;
