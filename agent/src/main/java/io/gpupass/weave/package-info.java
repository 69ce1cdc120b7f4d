/**
 * Puts calls to the hook into LWJGL's methods and the program's own, and loads the classes that must see the host's LWJGL. It is entered by
 * the thread that starts the agent, and by whichever thread loads or first calls an LWJGL class.
 */
@NullMarked
package io.gpupass.weave;

import org.jspecify.annotations.NullMarked;
