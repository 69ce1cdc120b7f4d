package io.gpupass.vulkan.driver;

import io.gpupass.draws.Creators;
import io.gpupass.naming.sites.HostObjects;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.stacks.JavaStack;
import io.gpupass.support.LongMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One device's shader modules, pipelines and shader objects. A pipeline is shown by its object name, else by as much of {@code shader.glsl 3fa2c1 from Water.init} as tells it from the others: the source file, a hash of its shaders, and the method that created it.
 */
public final class PipelineNames {
    // These are the values of VkObjectType.
    public static final int MODULE = 15;
    public static final int PIPELINE = 19;
    public static final int SHADER = 1000482000;

    /** The limit holds for each kind of object. The draws of further pipelines are shown without a pipeline. */
    private static final int MAX_OBJECTS = 1 << 16;

    private static final int HASH_DIGITS = 6;

    private record Created(ShaderCode code, JavaStack creator, String name) {
        /** Returns a key that is equal for objects with the same file. */
        long fileKey() {
            return LongMap.mix(0, code.file());
        }

        /** The same for the file and the creator. */
        long creatorKey() {
            return LongMap.mix(fileKey(), creator.key(true));
        }

        /** The same for both of those and the shaders. */
        long codeKey() {
            return LongMap.mix(creatorKey(), code.hash());
        }
    }

    private final HostObjects objects;
    private final Supplier<JavaStack> stack;
    private final LongMap<ShaderCode> modules = new LongMap<>();
    private final LongMap<Created> pipelines = new LongMap<>();
    private final LongMap<Created> shaders = new LongMap<>();
    private final Creators creators = new Creators();

    /** Counts the live objects without a name under each of their three keys. */
    private final Map<Long, Integer> alike = new ConcurrentHashMap<>();

    public PipelineNames(HostObjects objects, Supplier<JavaStack> stack) {
        this.objects = objects;
        this.stack = stack;
    }

    public void moduleCreated(long handle, ShaderCode code) {
        if (hasRoom(modules, handle)) {
            modules.put(handle, code);
        }
    }

    /** The host has created a shader object or a pipeline. */
    public void created(int objectType, long handle, ShaderCode code) {
        LongMap<Created> table = objectType == SHADER ? shaders : pipelines;
        if (hasRoom(table, handle)) {
            put(table, handle, new Created(code, stack.get(), ""));
        }
    }

    /** The host has named a shader object or a pipeline. An empty text takes the name away. */
    public void named(int objectType, long handle, String name) {
        LongMap<Created> table = objectType == SHADER ? shaders : pipelines;
        Created before = table.get(handle);
        if (before != null) {
            put(table, handle, new Created(before.code(), before.creator(), name));
        }
    }

    void destroyed(long objectType, long handle) {
        if (objectType == MODULE) {
            modules.remove(handle);
        } else if (objectType == PIPELINE || objectType == SHADER) {
            count((objectType == SHADER ? shaders : pipelines).remove(handle), -1);
        }
    }

    public ShaderCode codeOfModule(long handle) {
        return Objects.requireNonNullElse(modules.get(handle), ShaderCode.NONE);
    }

    public ShaderCode codeOfPipeline(long handle) {
        Created pipeline = pipelines.get(handle);
        return pipeline == null ? ShaderCode.NONE : pipeline.code();
    }

    /** Returns an empty text for a pipeline that has no name and whose creation was not seen. */
    String ofPipeline(long handle) {
        String name = objects.get(ObjectType.PIPELINE, handle).name();
        Created pipeline = pipelines.get(handle);
        return pipeline == null || !name.isEmpty() ? name : text(pipeline.code(), pipeline);
    }

    /** Names shader objects that are bound together. The first ones have precedence. */
    String ofShaders(long[] handles) {
        Created first = null;
        ShaderCode all = ShaderCode.NONE;
        for (long handle : handles) {
            Created shader = shaders.get(handle);
            if (shader != null && !shader.name().isEmpty()) {
                return shader.name();
            }
            if (shader != null) {
                first = first == null ? shader : first;
                all = all.and(shader.code());
            }
        }
        return first == null ? "" : text(all, first);
    }

    private String text(ShaderCode code, Created created) {
        Integer equal = alike.get(created.codeKey());
        if (!code.file().isEmpty() && Objects.equals(equal, alike.get(created.fileKey()))) {
            return code.file();
        }
        boolean needsHash = code.file().isEmpty() || !Objects.equals(equal, alike.get(created.creatorKey()));
        String hash = needsHash ? HexFormat.of().toHexDigits(code.hash() >>> Integer.SIZE, HASH_DIGITS) : "";
        return (code.file() + " " + hash).strip() + creators.from(created.creator());
    }

    private void put(LongMap<Created> table, long handle, Created created) {
        count(created, 1);
        count(table.put(handle, created), -1);
    }

    private void count(@Nullable Created created, int change) {
        if (created != null) {
            creators.count(created.creator(), change);
        }
        if (created != null && created.name().isEmpty()) {
            for (long key : new long[] {created.fileKey(), created.creatorKey(), created.codeKey()}) {
                alike.merge(key, change, (one, two) -> one + two == 0 ? null : one + two);
            }
        }
    }

    private static boolean hasRoom(LongMap<?> table, long handle) {
        return handle != 0 && table.size() < MAX_OBJECTS;
    }
}
