package io.gpupass.it.opengl.engines;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.utils.ModelBuilder;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.ScreenUtils;

/** A libGDX game that draws its world into a framebuffer, and that to the window. */
@SuppressWarnings("NullAway.Init") // libGDX has a context only from create() on.
public final class GdxScene extends ApplicationAdapter {
    public static final int FRAMES = 20;

    private static final boolean ANGLE = Boolean.getBoolean("angle");

    private FrameBuffer world;
    private ShapeRenderer shapes;
    private SpriteBatch sprites;
    private ModelBatch models;
    private ModelInstance crate;
    private Camera camera;
    private int frames;

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setWindowedMode(96, 64);
        configuration.disableAudio(true);
        configuration.useVsync(false);
        if (ANGLE) {
            configuration.setOpenGLEmulation(Lwjgl3ApplicationConfiguration.GLEmulation.ANGLE_GLES20, 2, 0);
        }
        new Lwjgl3Application(new GdxScene(), configuration);
    }

    @Override
    public void create() {
        world = new FrameBuffer(Pixmap.Format.RGBA8888, 48, 32, false);
        shapes = new ShapeRenderer();
        sprites = new SpriteBatch();
        models = new ModelBatch();
        crate = new ModelInstance(
                new ModelBuilder().createBox(1, 1, 1, new Material(), VertexAttributes.Usage.Position));
        crate.nodes.first().parts.first().meshPart.id = "crate";
        camera = new OrthographicCamera(2, 2);
    }

    @Override
    public void render() {
        drawWorld();
        drawScreen();
        if (++frames == FRAMES && !ANGLE) {
            Gdx.app.exit();
        } else if (frames == FRAMES + 4) {
            // With or without the agent, glfwTerminate crashes in Xlib once ANGLE has been unloaded.
            System.exit(0);
        }
    }

    private void drawWorld() {
        world.begin();
        ScreenUtils.clear(Color.NAVY);
        models.begin(camera);
        models.render(crate);
        models.end();
        drawCircles();
        world.end();
    }

    private void drawCircles() {
        for (int i = 0; i < 4; i++) {
            shapes.begin(ShapeRenderer.ShapeType.Filled);
            shapes.circle(20f * i, 30, 10);
            shapes.end();
        }
    }

    private void drawScreen() {
        ScreenUtils.clear(Color.BLACK);
        sprites.begin();
        sprites.draw(world.getColorBufferTexture(), 0, 0, 96, 64);
        sprites.end();
    }
}
