package io.gpupass.it.publish;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;

/** Draws on two devices, and then stays idle for its test to scrape. */
public final class Scraped {
    static final int FRAMES = 20;
    static final String ODD_LABEL = "<a>, key=\"$1\\\": \u5f71";

    private Scraped() {}

    public static void main(String[] args) {
        try (Device first = Setup.vulkan10().open();
                Device second = Setup.vulkan10().open()) {
            BeanUser.draw(first, Scene.create(first), FRAMES, "shadow", "shadow", ODD_LABEL);
            BeanUser.draw(second, Scene.create(second), FRAMES, "shadow");
            Jmx.awaitFrames(FRAMES);
            Jmx.awaitFrames(Jmx.BEAN + ",device=2", FRAMES);
            Jmx.snapshot("idle");
            Facts.print("idle", true);
            Facts.awaitTest();
        }
    }
}
