package io.gpupass.memory;

import io.gpupass.stacks.JavaStack;
import java.util.Comparator;

/**
 * What one stack's objects of one kind hold. The agent's outputs and the reader of a recording both use it.
 *
 * @param id the same in every reading of a run
 * @param stack it has no frames for what is past a limit
 * @param name the latest debug name of one of its objects, or empty
 * @param bytesPerFrame how fast it is growing, or 0
 * @param keptObjects those that were made after loading and that the program has not freed; 0 for a stack that only
 *     replaces its objects
 */
public record StackMemory(
        int id,
        String kind,
        JavaStack stack,
        String name,
        long bytes,
        long objects,
        long peakBytes,
        boolean growing,
        double bytesPerFrame,
        long keptBytes,
        long keptObjects) {

    public static final Comparator<StackMemory> LARGEST_FIRST = Comparator.comparingLong(StackMemory::bytes)
            .thenComparingLong(StackMemory::objects)
            .reversed();

    public StackMemory with(JavaStack frames) {
        return new StackMemory(
                id, kind, frames, name, bytes, objects, peakBytes, growing, bytesPerFrame, keptBytes, keptObjects);
    }

    /** Returns a text such as {@code 600 textures}. */
    public String counted(long count) {
        return count + " " + kind + (count == 1 ? "" : "s");
    }
}
