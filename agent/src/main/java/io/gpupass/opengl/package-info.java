/**
 * Times OpenGL. It follows each context's calls, cuts them into passes, and reads their timestamps back.
 *
 * <p>Only the thread on which a context is current calls the driver, from inside the host's own calls. Other threads
 * enter under the context's lock to end a frame or the device. A draw that continues a pass takes no lock.
 */
@NullMarked
package io.gpupass.opengl;

import org.jspecify.annotations.NullMarked;
