package io.gpupass.opengl.memory;

import io.gpupass.memory.Handles;
import io.gpupass.memory.ObjectKind;
import org.jspecify.annotations.Nullable;

/** The objects that one context can reach. Only the thread on which the context is current calls it. */
public final class ContextObjects {
    private static final int SPARSE_STORAGE_BIT = 0x400;
    private static final int GENERATE_MIPMAP = 0x8191;
    private static final int TEXTURE_MAX_LEVEL = 0x813D;
    private static final int TEXTURE_SPARSE = 0x91A6;

    public final MemoryDriver driver;
    public final Bindings bound;
    final GlObjects.ShareGroup group;
    private final GlObjects all;
    private final boolean isEs;

    /** A program may find the largest size by trying, and OpenGL refuses a texture that is wider or higher. */
    private final int maxTextureSize;

    /** Framebuffers and vertex arrays are never shared. */
    private final Handles own;

    /** The name that was generated last, by the index of its kind. It is zero if that call generated several. */
    private final int[] latest = new int[ObjectKind.values().length];

    ContextObjects(GlObjects all, MemoryDriver driver, GlObjects.ShareGroup group, Handles own) {
        this.all = all;
        this.driver = driver;
        this.group = group;
        this.own = own;
        bound = new Bindings(own);
        isEs = driver.isEs();
        maxTextureSize = driver.maxTextureSize();
    }

    /** Any thread may call this. */
    public void end() {
        own.close();
        all.remove(this);
    }

    @SuppressWarnings("EnumOrdinal")
    public void generated(ObjectKind kind, int name, boolean alone) {
        if (name != 0) {
            handlesOf(kind).made(kind, name, 0, false);
            latest[kind.ordinal()] = alone ? name : 0;
        }
    }

    public void deleted(ObjectKind kind, int name) {
        handlesOf(kind).freed(kind, name);
        bound.deleted(kind, name);
    }

    public void labelled(int type, int name, String label) {
        ObjectKind kind = kindOf(type);
        if (kind != null) {
            handlesOf(kind).named(kind, name, label);
        }
    }

    /** A sparse buffer's size is only a range of addresses. */
    public void bufferData(int name, int target, long bytes, int flags) {
        int buffer = name == GlMemoryCall.BOUND ? bound.buffer(target) : name;
        store(ObjectKind.BUFFER, buffer, (flags & SPARSE_STORAGE_BIT) != 0 ? 0 : bytes, Mipmaps.IMMUTABLE);
    }

    public void renderbuffer(int name, int samples, int format, int width, int height) {
        int object = name == GlMemoryCall.BOUND ? bound.renderbuffer : name;
        store(ObjectKind.RENDERBUFFER, object, sampledBytes(samples, format, width, height, 1), Mipmaps.IMMUTABLE);
    }

    /** Returns the texture that a call works on, or zero if it has none. A call by name may give no target. */
    public int texture(long object, int target) {
        if (object == GlMemoryCall.BOUND) {
            return bound.texture(bound.activeUnit, target);
        } else if (object > Integer.MAX_VALUE) {
            return bound.texture((int) (object >>> Integer.SIZE) - Bindings.TEXTURE0, target);
        }
        return target == 0 || Bindings.textureSlot(target) >= 0 ? (int) object : 0;
    }

    /** Notes a texture's target, which the calls of OpenGL 4.5 that give it storage leave out. */
    public void targeted(int name, int target) {
        if (Bindings.layoutOf(target) != Mipmaps.LAYERS) {
            describe(name, Mipmaps.withLayout(shapeOf(name), Bindings.layoutOf(target)));
        }
    }

    public void image(int name, int target, int level, int format, int type, int width, int height, int depth) {
        long before = Mipmaps.withLayout(shapeOf(name), Bindings.layoutOf(target));
        if (shapeOf(name) != Mipmaps.IMMUTABLE && Math.max(width, height) <= maxTextureSize) {
            long after = Mipmaps.withLevel(before, level, Texels.of(format, type, isEs), width, height, depth);
            store(ObjectKind.TEXTURE, name, Mipmaps.bytes(after), after);
        }
    }

    public void storage(int name, int target, int levels, int format, int width, int height, int depth) {
        long before = shapeOf(name);
        long shape = Mipmaps.withLayout(before, Bindings.layoutOf(target));
        long bytes = Mipmaps.storageBytes(shape, levels, Texels.sized(format), width, height, depth);
        if (before != Mipmaps.IMMUTABLE && bytes > 0 && Math.max(width, height) <= maxTextureSize) {
            store(ObjectKind.TEXTURE, name, bytes, Mipmaps.IMMUTABLE);
        }
    }

    /** Such a texture has no levels for any other call to change. */
    public void multisample(int name, int samples, int format, int width, int height, int depth) {
        store(ObjectKind.TEXTURE, name, sampledBytes(samples, format, width, height, depth), Mipmaps.IMMUTABLE);
    }

    public void mipmaps(int name) {
        describe(name, Mipmaps.generated(shapeOf(name)));
    }

    public void parameter(int name, int parameter, int value) {
        switch (parameter) {
            case TEXTURE_MAX_LEVEL -> describe(name, Mipmaps.withMaxLevel(shapeOf(name), value));
            case GENERATE_MIPMAP -> describe(name, Mipmaps.withAutomaticLevels(shapeOf(name), value != 0));
            case TEXTURE_SPARSE -> {
                if (value != 0 && !Mipmaps.hasLevels(shapeOf(name))) {
                    // The storage that follows is only a range of addresses.
                    group.shared().resized(ObjectKind.TEXTURE, name, 0, Mipmaps.IMMUTABLE);
                }
            }
            default -> {}
        }
    }

    private long shapeOf(int texture) {
        return group.shared().detail(ObjectKind.TEXTURE, texture);
    }

    private void describe(int texture, long shape) {
        long before = shapeOf(texture);
        if (before != Mipmaps.IMMUTABLE && before != shape) {
            group.shared().resized(ObjectKind.TEXTURE, texture, Mipmaps.bytes(shape), shape);
        }
    }

    /**
     * An object belongs to the stack that first gives it storage, since names may come from a pool. Where that follows
     * at once on the name, the stack that generated the name stands for it, which saves a walk.
     */
    @SuppressWarnings("EnumOrdinal")
    private void store(ObjectKind kind, int name, long bytes, long detail) {
        Handles shared = group.shared();
        if (name == 0 || bytes < 0) {
            return;
        }
        boolean changesOwner = name != latest[kind.ordinal()] && !Mipmaps.hasLevels(shared.detail(kind, name));
        // An object is unknown if the program has chosen its name itself.
        if (changesOwner || !shared.resized(kind, name, bytes, detail)) {
            shared.made(kind, name, bytes, false);
            shared.resized(kind, name, bytes, detail);
        }
    }

    /** Returns -1 for sizes that OpenGL must refuse. */
    private static long sampledBytes(int samples, int format, int width, int height, int depth) {
        boolean isValid = (samples | width | height | depth) >= 0 && Math.max(width, height) <= Mipmaps.MAX_SIZE;
        return isValid ? Texels.of(format, 0, false).bytes(width, height) * depth * Math.max(1, samples) : -1;
    }

    private Handles handlesOf(ObjectKind kind) {
        return kind == ObjectKind.FRAMEBUFFER || kind == ObjectKind.VERTEX_ARRAY ? own : group.shared();
    }

    /** Takes the types of KHR_debug and of EXT_debug_label. */
    private static @Nullable ObjectKind kindOf(int type) {
        return switch (type) {
            case 0x1702 -> ObjectKind.TEXTURE;
            case 0x82E0, 0x9151 -> ObjectKind.BUFFER;
            case 0x8D41 -> ObjectKind.RENDERBUFFER;
            case 0x8D40 -> ObjectKind.FRAMEBUFFER;
            case 0x8074, 0x9154 -> ObjectKind.VERTEX_ARRAY;
            case 0x82E2, 0x8B40 -> ObjectKind.PROGRAM;
            default -> null;
        };
    }
}
