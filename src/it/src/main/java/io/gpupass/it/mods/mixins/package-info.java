/** Two mods. Mixin merges these classes into the game, and forbids loading anything from this package. */
@NullMarked
package io.gpupass.it.mods.mixins;

import org.jspecify.annotations.NullMarked;
