/** A game that real Mixin changes, and a launcher for it. The main thread does all the work. */
@NullMarked
package io.gpupass.it.mods;

import org.jspecify.annotations.NullMarked;
