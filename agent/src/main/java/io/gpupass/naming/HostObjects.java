package io.gpupass.naming;

import io.gpupass.support.LongMap;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** The host's live objects by handle. Handles are reused, so all that is known of one goes when it is destroyed. */
public final class HostObjects {
    /** Of each type. Further objects have no name. */
    private static final int MAX_OBJECTS = 1 << 16;

    private final NativeText memory;
    private final Map<ObjectType, LongMap<HostObject>> byType = new EnumMap<>(ObjectType.class);
    private final AtomicLong serials = new AtomicLong();

    /** Stands for every object past the limit. */
    private final HostObject untracked = new HostObject(0);

    public HostObjects(NativeText memory) {
        this.memory = memory;
        for (ObjectType type : ObjectType.values()) {
            byType.put(type, new LongMap<>());
        }
    }

    public void createdView(long handle, long image, int format) {
        HostObject view = fresh();
        view.members = List.of(get(ObjectType.IMAGE, image));
        view.format = format;
        track(ObjectType.IMAGE_VIEW, handle, view);
    }

    public void createdFramebuffer(long handle, long[] views, int width, int height) {
        HostObject framebuffer = fresh();
        framebuffer.members = new ArrayList<>();
        for (long view : views) {
            framebuffer.members.add(get(ObjectType.IMAGE_VIEW, view));
        }
        framebuffer.width = width;
        framebuffer.height = height;
        track(ObjectType.FRAMEBUFFER, handle, framebuffer);
    }

    public void createdRenderPass(long handle, int subpasses, boolean multiview) {
        HostObject renderPass = fresh();
        renderPass.subpasses = subpasses;
        renderPass.multiview = multiview;
        track(ObjectType.RENDER_PASS, handle, renderPass);
    }

    public void destroyed(ObjectType type, long handle) {
        LongMap<HostObject> objects = table(type);
        HostObject object = objects.get(handle) == null ? null : objects.remove(handle);
        if (object != null) {
            object.destroyed = true;
        }
    }

    /** A null or empty text takes the name away. */
    public void named(ObjectType type, long handle, long textAddress) {
        HostObject object = type == ObjectType.BUFFER ? untracked : get(type, handle);
        long hash = memory.hash(textAddress);
        if (object != untracked && hash != object.textHash) {
            object.textHash = hash;
            object.text = memory.decode(textAddress);
        }
    }

    public HostObject get(ObjectType type, long handle) {
        if (handle == 0) {
            return untracked;
        }
        LongMap<HostObject> objects = table(type);
        HostObject known = objects.get(handle);
        if (known != null) {
            return known;
        }
        synchronized (objects) {
            known = objects.get(handle);
            return known != null ? known : track(type, handle, fresh());
        }
    }

    private HostObject track(ObjectType type, long handle, HostObject object) {
        destroyed(type, handle);
        if (table(type).size() >= MAX_OBJECTS) {
            return untracked;
        }
        table(type).put(handle, object);
        return object;
    }

    private HostObject fresh() {
        return new HostObject(serials.incrementAndGet());
    }

    private LongMap<HostObject> table(ObjectType type) {
        return Objects.requireNonNull(byType.get(type));
    }
}
