/**
 * The part of the OpenGL code that names LWJGL's classes. It is loaded once for each copy of LWJGL, and only host
 * threads enter it.
 */
@NullMarked
package io.gpupass.opengl.lwjgl;

import org.jspecify.annotations.NullMarked;
