package io.gpupass.it.opengl.engines;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
import com.jme3.asset.TextureKey;
import com.jme3.material.Material;
import com.jme3.scene.Geometry;
import com.jme3.scene.shape.Quad;
import com.jme3.system.AppSettings;
import com.jme3.texture.Texture;
import io.gpupass.it.probe.Facts;
import java.util.ArrayList;
import java.util.List;

/**
 * A jMonkeyEngine game that loads a new texture for its poster now and then. Its arguments are {@code leak} or {@code
 * tidy}, and the frames.
 */
@SuppressWarnings("NullAway.Init") // The engine has assets only from simpleInitApp() on.
public final class JmePosters extends SimpleApplication {
    private static final int LOAD_EVERY_FRAMES = 10;

    private final boolean leaks;
    private final int lastFrame;
    private final List<Texture> shown = new ArrayList<>();
    private Material poster;
    private int frames;

    private JmePosters(boolean leaks, int lastFrame) {
        super(new AppState[0]);
        this.leaks = leaks;
        this.lastFrame = lastFrame;
    }

    public static void main(String[] args) {
        AppSettings settings = new AppSettings(true);
        settings.setResolution(96, 64);
        settings.setAudioRenderer(null);
        settings.setVSync(false);
        JmePosters game = new JmePosters(args[0].equals("leak"), Integer.parseInt(args[1]));
        game.setSettings(settings);
        game.setShowSettings(false);
        game.setPauseOnLostFocus(false);
        game.start();
    }

    @Override
    public void simpleInitApp() {
        poster = new Material(assetManager, "Common/MatDefs/Misc/Unshaded.j3md");
        Geometry wall = new Geometry("wall", new Quad(1, 1));
        wall.setMaterial(poster);
        rootNode.attachChild(wall);
    }

    @Override
    public void simpleUpdate(float seconds) {
        if (frames % LOAD_EVERY_FRAMES == 0) {
            changePoster();
        }
        if (++frames == lastFrame) {
            stop();
        }
    }

    private void changePoster() {
        if (!leaks && !shown.isEmpty()) {
            shown.remove(0).getImage().dispose();
        }
        TextureKey key = new TextureKey("Common/Textures/MissingTexture.png");
        Texture texture = assetManager.loadTexture(key);
        Facts.printLineAbove("line");
        assetManager.deleteFromCache(key);
        shown.add(texture);
        poster.setTexture("ColorMap", texture);
    }

    @Override
    public void handleError(String message, Throwable cause) {
        cause.printStackTrace();
        System.exit(1);
    }
}
