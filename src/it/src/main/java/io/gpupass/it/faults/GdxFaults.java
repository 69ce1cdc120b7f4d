package io.gpupass.it.faults;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.utils.ScreenUtils;
import io.gpupass.it.probe.Facts;

/** A small libGDX game with the fault that its argument names. */
@SuppressWarnings("NullAway.Init") // libGDX has a context only from create() on.
public final class GdxFaults extends ApplicationAdapter {
    private static final int SIZE = 128;

    private final Fault fault;
    private SpriteBatch sprites;
    private Texture red;
    private Texture blue;
    private Texture map;
    private Pixmap tile;
    private Pixmap mapPixels;
    private FrameBuffer glow;
    private ShaderProgram heavy;

    private int frame;

    private GdxFaults(Fault fault) {
        this.fault = fault;
    }

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setWindowedMode(SIZE, SIZE);
        configuration.disableAudio(true);
        configuration.useVsync(false);
        new Lwjgl3Application(new GdxFaults(Fault.valueOf(args[0])), configuration);
    }

    @Override
    public void create() {
        sprites = new SpriteBatch();
        tile = new Pixmap(32, 32, Pixmap.Format.RGBA8888);
        red = new Texture(tile);
        blue = new Texture(tile);
        mapPixels = new Pixmap(2048, 2048, Pixmap.Format.RGBA8888);
        map = new Texture(mapPixels);
        glow = new FrameBuffer(Pixmap.Format.RGBA8888, SIZE, SIZE, false);
        heavy = new ShaderProgram(sprites.getShader().getVertexShaderSource(), Shaders.loop(Fault.HEAVY_ROUNDS));
    }

    @Override
    public void render() {
        if (fault == Fault.PASS || fault == Fault.STALL) {
            drawGlow();
        }
        ScreenUtils.clear(Color.NAVY);
        sprites.begin();
        drawWorld();
        plant();
        sprites.end();
        fault.limit();
        if (++frame == fault.frames) {
            Gdx.app.exit();
        }
    }

    private void drawWorld() {
        sprites.draw(red, 0, 0);
    }

    private void drawGlow() {
        glow.begin();
        sprites.setShader(heavy);
        sprites.begin();
        sprites.draw(red, 0, 0, SIZE, SIZE);
        Facts.printLineAbove(fault == Fault.PASS ? "line" : "glow");
        sprites.end();
        sprites.setShader(null);
        if (fault == Fault.STALL) {
            pick();
        }
        glow.end();
    }

    private void pick() {
        long startNanos = System.nanoTime();
        Pixmap.createFromFrameBuffer(0, 0, 1, 1).dispose();
        Facts.printLineAbove("line");
        for (long end = Work.aboutHalfAsLongAgain(startNanos, frame); Work.isBefore(end); ) {
            Thread.onSpinWait();
        }
    }

    private void plant() {
        switch (fault) {
            case DRAW -> drawWater();
            case JAVA -> findPaths();
            case DRAWS -> drawBullets();
            case UPLOAD -> updateMap();
            case STUTTER -> loadChunk();
            case SHADERS -> makeEffect();
            case LEAK -> makeLabel();
            default -> {}
        }
    }

    private void drawWater() {
        sprites.setShader(heavy);
        sprites.draw(blue, 0, 0, SIZE, SIZE);
        Facts.printLineAbove("line");
        sprites.setShader(null);
        sprites.draw(red, 0, 0);
    }

    private void findPaths() {
        for (long end = Work.after(25); Work.isBefore(end); ) {
            Work.PATH.matcher(Work.MAZE).find();
            Facts.printLineAbove("line");
        }
    }

    private void drawBullets() {
        for (int i = 0; i < 12_000; i++) {
            sprites.draw(i % 2 == 0 ? blue : red, -2, -2, 1, 1);
            Facts.printLineAbove("line");
        }
    }

    private void updateMap() {
        for (int i = 0; i < 44; i++) {
            map.draw(mapPixels, 0, 0);
            Facts.printLineAbove("line");
        }
    }

    private void loadChunk() {
        if (Fault.strikes(frame)) {
            for (long end = Work.after(200); Work.isBefore(end); ) {
                Work.PATH.matcher(Work.MAZE).find();
                Facts.printLineAbove("line");
            }
        }
    }

    private void makeEffect() {
        if (Fault.strikes(frame)) {
            String vertex = sprites.getShader().getVertexShaderSource();
            for (long end = Work.after(200); Work.isBefore(end); ) {
                new ShaderProgram(vertex, Shaders.unrolled(100, "gl_FragColor")).dispose();
                Facts.printLineAbove("line");
            }
        }
    }

    private void makeLabel() {
        Texture label = new Texture(tile);
        Facts.printLineAbove("line");
        sprites.draw(label, 0, 0);
    }
}
