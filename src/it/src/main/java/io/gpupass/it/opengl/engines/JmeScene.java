package io.gpupass.it.opengl.engines;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
import com.jme3.light.DirectionalLight;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.post.FilterPostProcessor;
import com.jme3.post.filters.BloomFilter;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.shape.Box;
import com.jme3.scene.shape.Sphere;
import com.jme3.shadow.DirectionalLightShadowRenderer;
import com.jme3.system.AppSettings;
import com.jme3.util.BufferUtils;

/** A ball above a floor in jMonkeyEngine, with two shadow splits and bloom. */
public final class JmeScene extends SimpleApplication {
    public static final int FRAMES = 20;

    private int frames;

    private JmeScene() {
        super(new AppState[0]);
    }

    public static void main(String[] args) {
        AppSettings settings = new AppSettings(true);
        settings.setResolution(96, 64);
        settings.setAudioRenderer(null);
        settings.setVSync(false);
        JmeScene scene = new JmeScene();
        scene.setSettings(settings);
        scene.setShowSettings(false);
        scene.setPauseOnLostFocus(false);
        scene.start();
    }

    @Override
    public void simpleInitApp() {
        add("floor", new Box(4, 0.1f, 4), -1.5f);
        add("ball", new Sphere(8, 8, 1), 0);
        DirectionalLight sun = new DirectionalLight(new Vector3f(-1, -2, -1).normalizeLocal());
        rootNode.addLight(sun);
        DirectionalLightShadowRenderer shadows = new DirectionalLightShadowRenderer(assetManager, 64, 2);
        shadows.setLight(sun);
        viewPort.addProcessor(shadows);
        FilterPostProcessor filters = new FilterPostProcessor(assetManager);
        filters.addFilter(new BloomFilter());
        viewPort.addProcessor(filters);
    }

    @Override
    public void simpleUpdate(float seconds) {
        if (frames == FRAMES / 4) {
            pick();
        }
        if (++frames == FRAMES) {
            stop();
        }
    }

    private void pick() {
        renderer.readFrameBuffer(null, BufferUtils.createByteBuffer(4 * cam.getWidth() * cam.getHeight()));
    }

    @Override
    public void handleError(String message, Throwable cause) {
        cause.printStackTrace();
        System.exit(1);
    }

    private void add(String name, Mesh mesh, float height) {
        Geometry geometry = new Geometry(name, mesh);
        geometry.setMaterial(new Material(assetManager, "Common/MatDefs/Light/Lighting.j3md"));
        geometry.setLocalTranslation(0, height, 0);
        geometry.setShadowMode(RenderQueue.ShadowMode.CastAndReceive);
        rootNode.attachChild(geometry);
    }
}
