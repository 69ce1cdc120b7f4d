package io.gpupass.it.mods.mixins;

import io.gpupass.it.mods.Level;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.Redirect;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Has a handler of the same name as the other mod's, and a redirect. */
@Mixin(Level.class)
@SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // Mixin calls them.
abstract class Clouds {
    @Inject(method = "render", at = @At("HEAD"))
    private static void renderShadows(CallbackInfo info) {
        Level.pass();
    }

    @Redirect(method = "render", at = @At(value = "INVOKE", target = "Lio/gpupass/it/mods/Level;sky()V"))
    private static void drawSky() {
        Level.pass();
    }
}
