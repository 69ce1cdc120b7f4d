package io.gpupass.it.opengl.engines;

import com.badlogic.gdx.Game;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.utils.ScreenUtils;

/** A libGDX game with a menu and then a level, which share one {@code SpriteBatch}. */
@SuppressWarnings("NullAway.Init") // libGDX has a context only from create() on.
public final class GdxScreens extends Game {
    public static final int SCREEN_FRAMES = 20;

    private SpriteBatch sprites;
    private Texture texture;
    private Texture cursor;
    private int frames;

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setWindowedMode(96, 64);
        configuration.disableAudio(true);
        configuration.useVsync(false);
        new Lwjgl3Application(new GdxScreens(), configuration);
    }

    @Override
    public void create() {
        sprites = new SpriteBatch();
        texture = new Texture(new Pixmap(4, 4, Pixmap.Format.RGBA8888));
        cursor = new Texture(new Pixmap(2, 2, Pixmap.Format.RGBA8888));
        setScreen(new MenuScreen());
    }

    @Override
    public void render() {
        super.render();
        if (++frames == SCREEN_FRAMES) {
            setScreen(new LevelScreen());
        } else if (frames == 2 * SCREEN_FRAMES) {
            Gdx.app.exit();
        }
    }

    private final class MenuScreen extends ScreenAdapter {
        @Override
        public void render(float seconds) {
            ScreenUtils.clear(Color.NAVY);
            sprites.begin();
            sprites.draw(texture, 0, 0);
            sprites.end();
        }
    }

    private final class LevelScreen extends ScreenAdapter {
        @Override
        public void render(float seconds) {
            sprites.begin();
            sprites.draw(texture, 0, 0, 96, 64);
            drawCursor();
            sprites.end();
        }

        /** The level needs no clear, so its first draw comes in here, when the texture changes. */
        private void drawCursor() {
            sprites.draw(cursor, 0, 0);
        }
    }
}
