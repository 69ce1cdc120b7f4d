package io.gpupass.it.mods.mixins;

import io.gpupass.it.mods.Level;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.Unique;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Has a handler, a handler with a lambda, and a method of its own. */
@Mixin(Level.class)
@SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // Mixin calls them.
abstract class Shadows {
    @Inject(method = "render", at = @At("HEAD"))
    private static void renderShadows(CallbackInfo info) {
        Level.pass();
    }

    @Inject(method = "render", at = @At("TAIL"))
    private static void shade$composite(CallbackInfo info) {
        Runnable later = () -> Level.pass();
        later.run();
        shade$bloom();
    }

    @Unique
    private static void shade$bloom() {
        Level.pass();
    }
}
