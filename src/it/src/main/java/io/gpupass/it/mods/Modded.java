package io.gpupass.it.mods;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.lwjgl.opengl.GL33;
import org.objectweb.asm.ClassWriter;
import org.spongepowered.asm.launch.MixinBootstrap;
import org.spongepowered.asm.mixin.FabricUtil;
import org.spongepowered.asm.mixin.Mixins;
import org.spongepowered.asm.mixin.transformer.Config;
import org.spongepowered.asm.service.MixinService;

/** Applies the mods that its arguments name as Fabric's loader does, and runs the game. */
public final class Modded {
    public static final int FRAMES = 10;

    private static final String LEVEL = "io.gpupass.it.mods.Level";

    private Modded() {}

    public static void main(String[] mods) throws IOException, IllegalAccessException {
        MixinBootstrap.init();
        for (String mod : mods) {
            Mixins.addConfiguration(mod + ".json");
        }
        for (Config config : Mixins.getConfigs()) {
            config.getConfig().decorate(FabricUtil.KEY_MOD_ID, config.getName().replace(".json", ""));
        }
        ClassPathService service = (ClassPathService) MixinService.getService();
        ClassWriter original = new ClassWriter(0);
        service.getClassNode(LEVEL).accept(original);
        Class<?> level = MethodHandles.lookup()
                .defineClass(service.transformer().transformClassBytes(LEVEL, LEVEL, original.toByteArray()));
        Facts.print(
                "methods",
                Arrays.stream(level.getDeclaredMethods()).map(Method::getName).toList());

        try (Context context = new Context(Context.Kind.CORE)) {
            Paint.prepare();
            for (int i = 0; i < FRAMES; i++) {
                Level.render();
                GL33.glFinish();
                context.swap();
            }
        }
        Jmx.scenario("end", FRAMES);
    }
}
