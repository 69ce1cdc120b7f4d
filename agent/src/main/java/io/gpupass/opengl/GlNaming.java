package io.gpupass.opengl;

import io.gpupass.model.Notices;
import io.gpupass.naming.Names;
import io.gpupass.naming.labels.Labels;
import io.gpupass.naming.sites.Sites;
import io.gpupass.stacks.Stacks;
import io.gpupass.support.NativeText;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The names that all contexts share. Its lock guards them, and the frames of the devices that use them. It is taken
 * inside a context's lock, and never held during a call to the driver.
 */
final class GlNaming implements NativeText {
    final Labels labels;
    final Sites sites = new Sites(Stacks::walk);
    final Names names;

    /** Changes with every frame. A label that is open across a change counts as left over from an earlier frame. */
    volatile long serial = 1;

    /** The driver of the context that gave the last text. */
    private @Nullable NativeText memory;

    /** The address just past the text that is being read. {@link #byteAt} gives a zero there, as naming expects. */
    private long textEnd;

    private boolean isFull;

    GlNaming(Notices notices) {
        labels = new Labels(this, notices::warn);
        names = new Names(labels, sites, () -> {
            if (!isFull) {
                isFull = true;
                notices.warn(GlCause.NAMES_FULL.template());
            }
        });
    }

    @Override
    public byte byteAt(long address) {
        return address == textEnd ? 0 : Objects.requireNonNull(memory).byteAt(address);
    }

    /** Call with the lock held, before a text is read. A negative length stands for one that ends in a zero. */
    void expectText(NativeText reader, long address, long length) {
        memory = reader;
        textEnd = length < 0 ? 0 : address + length;
    }

    /** Call when a context ends. The names outlive it, and its driver would keep the host's class loader alive. */
    synchronized void forgetReader() {
        memory = null;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // The lock guards the writes.
    synchronized void nextFrame() {
        serial++;
    }
}
