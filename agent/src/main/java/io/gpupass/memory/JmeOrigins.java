package io.gpupass.memory;

import io.gpupass.model.Notices;
import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.Stacks;
import io.gpupass.support.LongMap;
import io.gpupass.weave.MethodWatcher;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * jMonkeyEngine gives an image, a mesh or a framebuffer to OpenGL only when it first draws with it, and by then no code
 * of the game's is on the stack. So this keeps the stack that set the Java object up, and lends it to the upload.
 */
public final class JmeOrigins implements MethodWatcher {
    private static final int SET_UP = 0;
    private static final int UPLOAD = 1;
    private static final String RENDERER = "com/jme3/renderer/opengl/GLRenderer";

    /** The renderer's methods upload their first argument, and the others set their own object up. */
    private static final Map<String, Set<String>> METHODS = Map.of(
            RENDERER,
            Set.of("updateTexImageData", "updateBufferData", "updateFrameBuffer"),
            "com/jme3/texture/Image",
            Set.of("setFormat", "read"),
            "com/jme3/scene/VertexBuffer",
            Set.of("setupData", "read"),
            "com/jme3/texture/FrameBuffer",
            Set.of("addColorTarget", "addColorTexture", "setDepthTarget", "setDepthBuffer", "setDepthTexture"));

    /** The stacks of the uploads that a thread is in, innermost last. A framebuffer's includes those of its images. */
    private static final ThreadLocal<List<@Nullable JavaStack>> UPLOADS = ThreadLocal.withInitial(ArrayList::new);

    private static final class Origin extends WeakReference<Object> {
        final int hash;
        final JavaStack stack = Stacks.walk();

        Origin(Object object, ReferenceQueue<Object> queue) {
            super(object, queue);
            hash = System.identityHashCode(object);
        }
    }

    private final Notices notices;
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

    /** The objects that have not been uploaded yet, by their identity hash. */
    private final LongMap<Origin> waiting = new LongMap<>();

    JmeOrigins(Notices notices) {
        this.notices = notices;
    }

    /** Returns null unless the calling thread is uploading an object whose origin is known. */
    static @Nullable JavaStack current() {
        List<@Nullable JavaStack> open = UPLOADS.get();
        return open.isEmpty() ? null : open.get(open.size() - 1);
    }

    @Override
    public boolean watches(String internalName) {
        return METHODS.containsKey(internalName);
    }

    @Override
    public List<Probe> probes(Declared method) {
        if (!METHODS.getOrDefault(method.className(), Set.of()).contains(method.name())) {
            return List.of();
        }
        return List.of(
                method.className().equals(RENDERER)
                        ? new Probe(UPLOAD, 0, true, true)
                        : new Probe(SET_UP, Probe.THIS, true, false));
    }

    @Override
    public void cannotWeave(String internalName, @Nullable String method, String why) {
        notices.warn("GPU memory may be charged to the engine, because " + internalName + " was not woven: " + why);
    }

    @Override
    public void entered(int probe, boolean first, char type, @Nullable Object value, long bits) {
        int hash = System.identityHashCode(value);
        Origin origin = waiting.get(hash);
        boolean known = origin != null && origin.refersTo(value);
        if (probe == UPLOAD) {
            Origin taken = known ? waiting.remove(hash) : null;
            UPLOADS.get().add(taken != null ? taken.stack : current());
        } else if (!known && value != null) {
            while (collected.poll() instanceof Origin gone) {
                waiting.remove(gone.hash);
            }
            waiting.put(hash, new Origin(value, collected));
        }
    }

    @Override
    public void left(int probe) {
        List<@Nullable JavaStack> open = UPLOADS.get();
        if (!open.isEmpty()) {
            open.remove(open.size() - 1);
        }
    }
}
