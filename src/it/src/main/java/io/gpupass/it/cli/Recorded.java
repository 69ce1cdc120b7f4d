package io.gpupass.it.cli;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Interposer;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.AgentThreads;
import io.gpupass.it.probe.Facts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.LogManager;
import org.lwjgl.Version;

/**
 * Obeys its arguments, and after {@code stdin} the lines that its test sends: a number draws that many frames. It never
 * destroys its device, so the last frames reach a recording only through the exit.
 */
public final class Recorded {
    public static final String ODD_LABEL = "</script><b>@@run@@ \u5f71 <!--";

    private final Device device = Setup.vulkan10().open();
    private final Scene scene = Scene.create(device);
    private final Frames frames = new Frames(device, 2);
    private int drawn;
    private Scene shadow = scene;

    /** Chosen in {@code main}, which works only while nothing has touched java.util.logging. */
    public static final class OwnLogManager extends LogManager {}

    private Recorded() {}

    public static void main(String[] args) throws IOException {
        if (args[0].equals("logging")) {
            Facts.print("lwjgl", Version.getVersion());
            AgentThreads.await("gpupass-record");
            Facts.awaitTest();
            System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
            Facts.print("logManager", LogManager.getLogManager().getClass().getSimpleName());
            return;
        }
        if (Boolean.getBoolean("plain")) {
            // Calibrated timestamps depend on that extension.
            Interposer.refuseProperties2();
        }
        Recorded host = new Recorded();
        for (String word : args) {
            host.obey(word);
        }
    }

    private void obey(String word) throws IOException {
        switch (word) {
            case "gc" -> System.gc();
            case "spawn" -> spawn();
            case "exit" -> System.exit(0);
            case "heavy" -> shadow = Scene.create(device, 32, Graphics.heavy(200));
            case "stall" -> LockSupport.parkNanos(700_000_000);
            case "stdin" -> {
                BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
                for (String line = in.readLine(); line != null; line = in.readLine()) {
                    obey(line);
                }
            }
            default -> draw(Integer.parseInt(word));
        }
    }

    /** Flight Recorder stores a text in one way when it is new, and in another when it recurs. */
    private static void spawn() throws IOException {
        for (int i = 0; i < 4; i++) {
            new ProcessBuilder("true", "--password=" + System.getProperty("token"))
                    .start()
                    .onExit()
                    .join();
        }
    }

    private void draw(int count) {
        frames.run(count, commands -> {
            shadow.draw(commands, "shadow");
            shadow.draw(commands, "shadow");
            scene.draw(commands, ODD_LABEL);
        });
        drawn += count;
        System.out.println("drawn " + drawn + ".");
    }
}
