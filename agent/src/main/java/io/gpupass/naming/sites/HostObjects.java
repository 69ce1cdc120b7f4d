package io.gpupass.naming.sites;

import io.gpupass.support.LongMap;
import io.gpupass.support.NativeText;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The host's live objects by handle. Drivers reuse handles, so a destroyed object is forgotten. */
public final class HostObjects {
    /** The limit holds for each type. Further objects have no name. */
    private static final int MAX_OBJECTS = 1 << 16;

    private final NativeText memory;
    private final Map<ObjectType, LongMap<HostObject>> byType = new EnumMap<>(ObjectType.class);

    /** Stands for every object past the limit. */
    private final HostObject untracked = new HostObject(HostObject.Traits.UNKNOWN);

    public HostObjects(NativeText memory) {
        this.memory = memory;
        for (ObjectType type : ObjectType.values()) {
            byType.put(type, new LongMap<>());
        }
    }

    public void createdView(long handle, long image, int format) {
        List<HostObject> members = List.of(get(ObjectType.IMAGE, image));
        track(ObjectType.IMAGE_VIEW, handle, new HostObject.Traits(members, format, 0, 0, 0, false, 0));
    }

    public void createdFramebuffer(long handle, long[] views, int width, int height) {
        List<HostObject> members = new ArrayList<>(views.length);
        for (long view : views) {
            members.add(get(ObjectType.IMAGE_VIEW, view));
        }
        track(ObjectType.FRAMEBUFFER, handle, new HostObject.Traits(members, 0, width, height, 0, false, 0));
    }

    public void createdRenderPass(long handle, int subpasses, boolean multiview) {
        track(ObjectType.RENDER_PASS, handle, new HostObject.Traits(List.of(), 0, 0, 0, subpasses, multiview, 0));
    }

    public void destroyed(ObjectType type, long handle) {
        LongMap<HostObject> objects = table(type);
        HostObject object = objects.get(handle) == null ? null : objects.remove(handle);
        if (object != null) {
            object.destroy();
        }
    }

    public void createdSwapchain(long swapchain, long[] images) {
        for (long image : images) {
            track(ObjectType.IMAGE, image, new HostObject.Traits(List.of(), 0, 0, 0, 0, false, swapchain));
        }
    }

    /** A swapchain takes its images with it, and the host destroys none of them itself. */
    public void destroyedSwapchain(long swapchain) {
        table(ObjectType.IMAGE).removeIf(image -> {
            if (swapchain != 0 && image.swapchain() == swapchain) {
                image.destroy();
            }
            return image.isDestroyed();
        });
    }

    /** A null or empty text takes the name away. */
    public void named(ObjectType type, long handle, long textAddress) {
        HostObject object = type == ObjectType.BUFFER ? untracked : get(type, handle);
        long hash = memory.hash(textAddress);
        if (object != untracked && hash != object.nameHash()) {
            object.rename(memory.decode(textAddress), hash);
        }
    }

    /** Returns the object with this handle. One whose creation was not seen is tracked from now on. */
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
            return known != null ? known : track(type, handle, HostObject.Traits.UNKNOWN);
        }
    }

    private HostObject track(ObjectType type, long handle, HostObject.Traits traits) {
        destroyed(type, handle);
        if (table(type).size() >= MAX_OBJECTS) {
            return untracked;
        }
        HostObject object = new HostObject(traits);
        table(type).put(handle, object);
        return object;
    }

    private LongMap<HostObject> table(ObjectType type) {
        return Objects.requireNonNull(byType.get(type));
    }
}
