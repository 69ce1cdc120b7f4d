/**
 * What ends a frame, the readback slots, drops and their causes, and the stop state. It knows no graphics API.
 */
@NullMarked
package io.gpupass.frames;

import org.jspecify.annotations.NullMarked;
