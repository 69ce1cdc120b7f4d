package io.gpupass.it.opengl.engines;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.system.AppSettings;
import io.gpupass.it.probe.Jmx;

/** A game in jMonkeyEngine that loads {@code level.png}, from the folder that it is given, in the middle of play. */
public final class JmeLoading extends SimpleApplication {
    private static final int LOADS_AT = 60;
    private static final long LOAD_NS = 400_000_000;

    private final String folder;
    private int frames;

    private JmeLoading(String folder) {
        super(new AppState[0]);
        this.folder = folder;
    }

    public static void main(String[] args) {
        AppSettings settings = new AppSettings(true);
        settings.setResolution(96, 64);
        settings.setAudioRenderer(null);
        settings.setVSync(false);
        JmeLoading game = new JmeLoading(args[0]);
        game.setSettings(settings);
        game.setShowSettings(false);
        game.setPauseOnLostFocus(false);
        game.start();
    }

    @Override
    public void simpleInitApp() {
        assetManager.registerLocator(folder, FileLocator.class);
    }

    @Override
    public void simpleUpdate(float seconds) {
        frames++;
        if (frames == LOADS_AT - 10) {
            // On a busy machine the agent may still be starting, and not know the usual frame time yet.
            Jmx.awaitFrames(LOADS_AT - 15);
        } else if (frames == LOADS_AT) {
            enterLevel();
        } else if (frames == LOADS_AT + 5) {
            stop();
        }
    }

    /** On a fast machine, a single load could fall between two samples. */
    private void enterLevel() {
        for (long end = System.nanoTime() + LOAD_NS; end - System.nanoTime() > 0; ) {
            assetManager.clearCache();
            assetManager.loadTexture("level.png");
        }
    }

    @Override
    public void handleError(String message, Throwable cause) {
        cause.printStackTrace();
        System.exit(1);
    }
}
