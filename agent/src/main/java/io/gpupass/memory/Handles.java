package io.gpupass.memory;

import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.Stacks;
import io.gpupass.support.LongMap;
import io.gpupass.support.SafeText;
import org.jspecify.annotations.Nullable;

/**
 * One namespace of handles: a Vulkan device, a group of OpenGL contexts that share objects, or a single context for the
 * objects that are never shared. Any thread may call. A call about a handle that is not known does nothing.
 */
@SuppressWarnings("ReferenceEquality")
public final class Handles {
    private static final int FIRST_BUCKETS = 16;
    private static final int MAX_NAME_CHARS = 200;
    private static final long BUDGET_EVERY_NS = 1_000_000_000;

    /** Its lock guards all fields here. */
    private final LiveObjects table;

    /** The objects are their own entries, which halves the heap that a map would need. */
    private @Nullable LiveObject[] buckets = new LiveObject[FIRST_BUCKETS];

    private int size;
    private long budgetBytes;
    private long usedBytes;
    private volatile long budgetDueNanos = System.nanoTime();

    Handles(LiveObjects table) {
        this.table = table;
    }

    /**
     * Adds an object, and walks the caller's stack. If the handle is known, this stack replaces the earlier one and the
     * name stays. Each frame of the agent's makes the walk slower, so call this from close to the hook.
     */
    public void made(ObjectKind kind, long handle, long bytes, boolean inHostMemory) {
        JavaStack origin = JmeOrigins.current();
        JavaStack stack = origin != null ? origin : Stacks.walk();
        synchronized (table) {
            LiveObject earlier = search(kind, handle);
            if (earlier != null) {
                table.frame();
                remove(earlier);
            }
            LiveObject object = table.add(kind, handle, stack, bytes, inHostMemory);
            if (object != null) {
                insert(object);
                if (earlier != null && earlier.named) {
                    name(object, earlier.account.name);
                }
            }
        }
    }

    /**
     * Sets an object's size, with no walk and no allocation, and returns false if the handle is not known. The caller
     * may keep anything in {@code detail}, such as what it needs to size a texture's next level.
     */
    public boolean resized(ObjectKind kind, long handle, long bytes, long detail) {
        LiveObject object = find(kind, handle);
        // A sprite batch sets the same size thousands of times a frame, which takes no lock.
        if (object != null && (object.bytes != bytes || object.detail != detail)) {
            synchronized (table) {
                object.detail = detail;
                // Another thread may have freed it by now.
                table.resize(object, search(kind, handle) == object ? bytes : object.bytes);
            }
        }
        return object != null;
    }

    /** Returns an object's size, or -1 if the handle is not known. */
    public long bytes(ObjectKind kind, long handle) {
        LiveObject object = find(kind, handle);
        return object == null ? -1 : object.bytes;
    }

    /** Returns what {@link #resized} was last given, or 0. */
    public long detail(ObjectKind kind, long handle) {
        LiveObject object = find(kind, handle);
        return object == null ? 0 : object.detail;
    }

    /**
     * Says that a buffer or image, made without bytes, fills part of a block or an allocation. These bytes move from
     * the block's stack to the object's until either is freed, so each counts once. Objects that overlap get no more
     * than the block has left.
     */
    public void placed(ObjectKind kind, long handle, long bytes, ObjectKind blockKind, long blockHandle) {
        synchronized (table) {
            LiveObject object = find(kind, handle);
            LiveObject block = find(blockKind, blockHandle);
            if (object != null && block != null && object != block && object.next == object && block.block == null) {
                long moved = Math.max(0, Math.min(bytes, block.bytes));
                table.resize(object, 0);
                object.enter(block);
                table.resize(block, block.bytes - moved);
                table.resize(object, moved);
            }
        }
    }

    public void named(ObjectKind kind, long handle, String name) {
        String line = SafeText.oneLine(name.substring(0, Math.min(name.length(), MAX_NAME_CHARS)), ' ');
        synchronized (table) {
            LiveObject object = find(kind, handle);
            if (object != null && !line.isBlank()) {
                name(object, line);
            }
        }
    }

    /** Only the latest name of each stack is kept, so that names cost an object no heap. */
    private static void name(LiveObject object, String name) {
        object.named = true;
        object.account.name = name;
    }

    /** Call this before the driver frees the object, because another thread may be given the handle at once. */
    public void freed(ObjectKind kind, long handle) {
        synchronized (table) {
            LiveObject object = search(kind, handle);
            if (object != null) {
                object.account.noteFree(table.frame());
                remove(object);
            }
        }
    }

    private void remove(LiveObject object) {
        int at = bucket(object.handle, buckets.length);
        buckets[at] = buckets[at] == object ? object.nextInBucket : buckets[at];
        for (LiveObject before = buckets[at]; before != null; before = before.nextInBucket) {
            before.nextInBucket = before.nextInBucket == object ? object.nextInBucket : before.nextInBucket;
        }
        size--;
        if (object.block != null) {
            unplace(object, object.block);
        }
        while (object.next != object) {
            unplace(object.next, object);
        }
        table.book(object, -object.bytes, -1);
    }

    private void unplace(LiveObject object, LiveObject block) {
        long bytes = object.bytes;
        table.resize(object, 0);
        table.resize(block, block.bytes + bytes);
        object.leaveBlock();
    }

    /** Notes the driver's figures for this device's own memory. Those of all open namespaces are added up. */
    public void budget(long newBudgetBytes, long newUsedBytes) {
        synchronized (table) {
            table.addToBudget(newBudgetBytes - budgetBytes, newUsedBytes - usedBytes);
            budgetBytes = newBudgetBytes;
            usedBytes = newUsedBytes;
        }
    }

    /** Returns true about once a second, when the caller should ask the driver and call {@link #budget}. */
    public boolean isBudgetDue() {
        long nowNanos = System.nanoTime();
        boolean due = nowNanos - budgetDueNanos >= 0;
        if (due) {
            budgetDueNanos = nowNanos + BUDGET_EVERY_NS;
        }
        return due;
    }

    /** The device or the last context is gone, and with it all objects. They count as never freed by the program. */
    public void close() {
        synchronized (table) {
            table.frame();
            for (LiveObject first : buckets) {
                for (LiveObject object = first; object != null; object = object.nextInBucket) {
                    object.account.noteAbandoned(object);
                    table.book(object, -object.bytes, -1);
                }
            }
            buckets = new LiveObject[FIRST_BUCKETS];
            size = 0;
            budget(0, 0);
        }
    }

    /** Without the lock a search can only miss, so the lock is taken only then. */
    private @Nullable LiveObject find(ObjectKind kind, long handle) {
        LiveObject object = search(kind, handle);
        if (object != null) {
            return object;
        }
        synchronized (table) {
            return search(kind, handle);
        }
    }

    private @Nullable LiveObject search(ObjectKind kind, long handle) {
        @Nullable LiveObject[] current = buckets;
        LiveObject object = current[bucket(handle, current.length)];
        while (object != null && (object.handle != handle || object.account.kind != kind)) {
            object = object.nextInBucket;
        }
        return object;
    }

    private void insert(LiveObject object) {
        if (size == buckets.length) {
            @Nullable LiveObject[] old = buckets;
            buckets = new LiveObject[2 * size];
            for (LiveObject moving : old) {
                while (moving != null) {
                    LiveObject next = moving.nextInBucket;
                    link(moving);
                    moving = next;
                }
            }
        }
        link(object);
        size++;
    }

    private void link(LiveObject object) {
        int at = bucket(object.handle, buckets.length);
        object.nextInBucket = buckets[at];
        buckets[at] = object;
    }

    private static int bucket(long handle, int count) {
        return (int) (LongMap.mix(0, handle) >>> Integer.SIZE) & (count - 1);
    }
}
