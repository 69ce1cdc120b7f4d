package io.gpupass.opengl.memory;

import io.gpupass.memory.Handles;
import io.gpupass.memory.LiveObjects;
import java.util.ArrayList;
import java.util.List;

/** The host's contexts, and which of them share their objects. */
public final class GlObjects {
    /**
     * Contexts that share objects. OpenGL does not tell which do, and native code may have made them. So the first
     * context of a group gets a shader of ours with a source of its own, and any context that has it is in the group.
     */
    record ShareGroup(Handles shared, int shader, String source) {}

    private final LiveObjects table;

    // This object's lock guards the next two fields.
    private final List<ContextObjects> contexts = new ArrayList<>();
    private int groups;

    /** Holds the driver's figures, which are the same in all contexts, and no object. */
    public final Handles gpu;

    public GlObjects(LiveObjects table) {
        this.table = table;
        gpu = table.newHandles();
    }

    /** Adds the current context. The lock keeps two new contexts of one group from each starting a group. */
    public synchronized ContextObjects add(MemoryDriver driver) {
        ContextObjects context = new ContextObjects(this, driver, groupOf(driver), table.newHandles());
        contexts.add(context);
        driver.readBudget(gpu);
        return context;
    }

    /** The last context of a group takes its objects along. */
    synchronized void remove(ContextObjects context) {
        contexts.remove(context);
        if (contexts.stream().noneMatch(other -> other.group.equals(context.group))) {
            context.group.shared.close();
        }
        if (contexts.isEmpty()) {
            gpu.budget(0, 0);
        }
    }

    private ShareGroup groupOf(MemoryDriver driver) {
        for (ContextObjects other : contexts) {
            if (driver.hasShader(other.group.shader, other.group.source)) {
                return other.group;
            }
        }
        String source = "// gpupass: share group " + ++groups;
        return new ShareGroup(table.newHandles(), driver.newShader(source), source);
    }
}
