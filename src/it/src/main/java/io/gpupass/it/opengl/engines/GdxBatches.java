package io.gpupass.it.opengl.engines;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Image;
import com.badlogic.gdx.utils.ScreenUtils;
import java.util.List;

/**
 * A libGDX game whose sprites are drawn later than they are queued. Its arguments are the scene, which is
 * {@code bullets} or {@code mixed}, and the number of frames.
 */
@SuppressWarnings("NullAway.Init") // libGDX has a context only from create() on.
public final class GdxBatches extends ApplicationAdapter {
    private static final int SIZE = 256;

    private final boolean mixed;
    private int framesLeft;
    private SpriteBatch sprites;
    private List<Texture> textures;
    private FrameBuffer world;
    private FrameBuffer meadow;
    private Stage hud;
    private Stage grass;

    private GdxBatches(boolean mixed, int frames) {
        this.mixed = mixed;
        framesLeft = frames;
    }

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setWindowedMode(SIZE, SIZE);
        configuration.disableAudio(true);
        configuration.useVsync(false);
        new Lwjgl3Application(new GdxBatches(args[0].equals("mixed"), Integer.parseInt(args[1])), configuration);
    }

    @Override
    public void create() {
        sprites = new SpriteBatch();
        textures = List.of(texture(), texture(), texture());
        world = new FrameBuffer(Pixmap.Format.RGBA8888, SIZE, SIZE, false);
        meadow = new FrameBuffer(Pixmap.Format.RGBA8888, SIZE, SIZE, false);
        createHud();
        createGrass();
    }

    private static Texture texture() {
        Pixmap pixels = new Pixmap(4, 4, Pixmap.Format.RGBA8888);
        pixels.setColor(1, 1, 1, 0.5f);
        pixels.fill();
        return new Texture(pixels);
    }

    private void createHud() {
        hud = new Stage();
        for (int i = 0; i < 30; i++) {
            hud.addActor(image("vignette", 0, SIZE));
        }
        hud.addActor(image("cursor", 1, 2));
    }

    private void createGrass() {
        grass = new Stage();
        for (int i = 0; i < 20; i++) {
            grass.addActor(image("grass" + i, i % 2, 2));
        }
        grass.addActor(image("lod0", 0, 2));
        grass.addActor(image("lod1", 1, 2));
    }

    private Image image(String name, int texture, int size) {
        Image image = new Image(textures.get(texture));
        image.setName(name);
        image.setSize(size, size);
        return image;
    }

    @Override
    public void render() {
        if (mixed) {
            drawWorld();
            drawMeadow();
            drawHud();
        } else {
            ScreenUtils.clear(Color.BLACK);
            sprites.begin();
            Bullets.draw(sprites, textures);
            sprites.end();
        }
        if (--framesLeft == 0) {
            Gdx.app.exit();
        }
    }

    private void drawWorld() {
        // This asks each actor whether it is visible, which must tag nothing here.
        hud.hit(1, 1, true);
        world.begin();
        ScreenUtils.clear(Color.BLACK);
        sprites.begin();
        fullScreen();
        onePixel();
        sparks();
        smoke();
        sprites.end();
        world.end();
    }

    private void fullScreen() {
        for (int i = 0; i < 30; i++) {
            sprites.draw(textures.get(0), 0, 0, SIZE, SIZE);
        }
    }

    private void onePixel() {
        sprites.draw(textures.get(1), 0, 0, 1, 1);
    }

    private void sparks() {
        for (int i = 0; i < 20; i++) {
            sprites.draw(textures.get(2), i, 0, 1, 1);
        }
    }

    /** It has the texture of the sparks, so one draw does the work of both. */
    private void smoke() {
        sprites.draw(textures.get(2), 0, 0, SIZE, SIZE);
    }

    private void drawMeadow() {
        meadow.begin();
        grass.draw();
        meadow.end();
    }

    private void drawHud() {
        ScreenUtils.clear(Color.BLACK);
        hud.draw();
        sprites.begin();
        onePixel();
        sprites.end();
    }

    private static final class Bullets {
        static void draw(SpriteBatch sprites, List<Texture> textures) {
            for (int i = 0; i < 3_000; i++) {
                sprites.draw(textures.get(i % 2), i % SIZE, i % 100, 2, 2);
            }
        }
    }
}
