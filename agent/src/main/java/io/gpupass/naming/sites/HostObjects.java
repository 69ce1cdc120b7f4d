package io.gpupass.naming.sites;

import io.gpupass.support.LongMap;
import io.gpupass.support.NativeText;
import io.gpupass.support.Numbers;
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
    private final HostObject untracked = new HostObject();

    public HostObjects(NativeText memory) {
        this.memory = memory;
        for (ObjectType type : ObjectType.values()) {
            byType.put(type, new LongMap<>());
        }
    }

    public void createdView(long handle, long image, int format) {
        HostObject view = new HostObject();
        view.members = List.of(get(ObjectType.IMAGE, image));
        view.format = format;
        track(ObjectType.IMAGE_VIEW, handle, view);
    }

    public void createdFramebuffer(long handle, long[] views, int width, int height) {
        HostObject framebuffer = new HostObject();
        framebuffer.members = new ArrayList<>(views.length);
        for (long view : views) {
            framebuffer.members.add(get(ObjectType.IMAGE_VIEW, view));
        }
        framebuffer.width = width;
        framebuffer.height = height;
        track(ObjectType.FRAMEBUFFER, handle, framebuffer);
    }

    public void createdRenderPass(long handle, int subpasses, boolean multiview) {
        HostObject renderPass = new HostObject();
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

    public void createdSwapchain(long swapchain, long[] images) {
        for (long handle : images) {
            HostObject image = new HostObject();
            image.swapchain = swapchain;
            track(ObjectType.IMAGE, handle, image);
        }
    }

    /** A swapchain takes its images with it, and the host destroys none of them itself. */
    public void destroyedSwapchain(long swapchain) {
        table(ObjectType.IMAGE).removeIf(image -> {
            if (swapchain != 0 && image.swapchain == swapchain) {
                image.destroyed = true;
            }
            return image.destroyed;
        });
    }

    /** A null or empty text takes the name away. */
    public void named(ObjectType type, long handle, long textAddress, long length) {
        HostObject object = type == ObjectType.BUFFER ? untracked : get(type, handle);
        long hash = memory.hash(textAddress, length, Numbers.NONE);
        if (object != untracked && hash != object.nameHash) {
            object.name = memory.decode(textAddress, length);
            object.nameHash = hash;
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
            return known != null ? known : track(type, handle, new HostObject());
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

    private LongMap<HostObject> table(ObjectType type) {
        return Objects.requireNonNull(byType.get(type));
    }
}
