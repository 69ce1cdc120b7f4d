package io.gpupass.vulkan.driver;

import io.gpupass.naming.sites.HostObjects;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.support.LongMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * One device's shader modules, pipelines and shader objects. A pipeline is shown by its object name, else by its source
 * file, else by a hash of its shaders and the method that created it, as in {@code 3fa2c1 from Water.init}.
 */
public final class PipelineNames {
    /** The limit holds for each kind of object. The draws of further pipelines are shown without a pipeline. */
    private static final int MAX_OBJECTS = 1 << 16;

    private static final int HASH_DIGITS = 6;

    private record Created(ShaderCode code, String creator, String name) {}

    private final HostObjects objects;
    private final Supplier<JavaStack> stack;
    private final LongMap<ShaderCode> modules = new LongMap<>();
    private final LongMap<Created> pipelines = new LongMap<>();
    private final LongMap<Created> shaders = new LongMap<>();

    public PipelineNames(HostObjects objects, Supplier<JavaStack> stack) {
        this.objects = objects;
        this.stack = stack;
    }

    public void moduleCreated(long handle, ShaderCode code) {
        put(modules, handle, code);
    }

    public void pipelineCreated(long handle, ShaderCode code) {
        put(pipelines, handle, new Created(code, creator(), ""));
    }

    public void shaderCreated(long handle, ShaderCode code) {
        put(shaders, handle, new Created(code, creator(), ""));
    }

    public void shaderNamed(long handle, String name) {
        Created shader = shaders.get(handle);
        if (shader != null) {
            shaders.put(handle, new Created(shader.code(), shader.creator(), name));
        }
    }

    public void moduleDestroyed(long handle) {
        modules.remove(handle);
    }

    public void pipelineDestroyed(long handle) {
        pipelines.remove(handle);
    }

    public void shaderDestroyed(long handle) {
        shaders.remove(handle);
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
        return pipeline == null || !name.isEmpty() ? name : text(pipeline);
    }

    /** Names shader objects that are bound together. The first ones have precedence. */
    String ofShaders(long[] handles) {
        Created all = null;
        for (long handle : handles) {
            Created shader = shaders.get(handle);
            if (shader != null && !shader.name().isEmpty()) {
                return shader.name();
            }
            if (shader != null) {
                all = all == null ? shader : new Created(all.code().and(shader.code()), all.creator(), "");
            }
        }
        return all == null ? "" : text(all);
    }

    private static String text(Created created) {
        if (!created.code().file().isEmpty()) {
            return created.code().file();
        }
        String hash = HexFormat.of().toHexDigits(created.code().hash() >>> Integer.SIZE, HASH_DIGITS);
        return created.creator().isEmpty() ? hash : hash + " from " + created.creator();
    }

    private String creator() {
        List<JavaFrame> frames = stack.get().frames();
        return frames.isEmpty() ? "" : frames.get(0).title();
    }

    private static <V> void put(LongMap<V> table, long handle, V value) {
        if (handle != 0 && table.size() < MAX_OBJECTS) {
            table.put(handle, value);
        }
    }
}
