package io.gpupass.it.opengl.engines;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.utils.ScreenUtils;
import io.gpupass.it.probe.Facts;

/** A libGDX game whose window is resized now and then. Its arguments are {@code leak} or {@code tidy}, and the frames. */
@SuppressWarnings("NullAway.Init") // libGDX has a context only from create() on.
public final class GdxResizes extends ApplicationAdapter {
    private static final int RESIZE_EVERY_FRAMES = 40;

    private final boolean leaks;
    private final int lastFrame;
    private FrameBuffer world;
    private SpriteBatch sprites;
    private int frames;

    private GdxResizes(boolean leaks, int lastFrame) {
        this.leaks = leaks;
        this.lastFrame = lastFrame;
    }

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setWindowedMode(96, 64);
        configuration.disableAudio(true);
        configuration.useVsync(false);
        new Lwjgl3Application(new GdxResizes(args[0].equals("leak"), Integer.parseInt(args[1])), configuration);
    }

    @Override
    public void create() {
        sprites = new SpriteBatch();
    }

    @Override
    public void resize(int width, int height) {
        if (world != null && !leaks) {
            world.dispose();
        }
        world = new FrameBuffer(Pixmap.Format.RGBA8888, width, height, true);
        Facts.printLineAbove("line");
    }

    @Override
    public void render() {
        world.begin();
        ScreenUtils.clear(Color.NAVY);
        world.end();
        sprites.begin();
        sprites.draw(world.getColorBufferTexture(), 0, 0, 8, 8);
        sprites.end();
        if (++frames == lastFrame) {
            Gdx.app.exit();
        } else if (frames % RESIZE_EVERY_FRAMES == 0) {
            int width = frames / RESIZE_EVERY_FRAMES % 2 == 0 ? 96 : 128;
            Gdx.app.postRunnable(() -> Gdx.graphics.setWindowedMode(width, 64));
        }
    }

    @Override
    public void dispose() {
        world.dispose();
        sprites.dispose();
    }
}
