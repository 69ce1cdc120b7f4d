package io.gpupass.model;

import java.util.Arrays;

/**
 * A frame, or one submit of it, as plain ticks and name ids. Mutable and reused, because host threads fill it and must not allocate.
 *
 * <p>Entries of one queue stand in submission order. The parts of a pass follow it directly.
 */
@SuppressWarnings("EnumOrdinal") // The packed form never leaves this JVM.
public final class RawFrame {
    /** What became of a frame. */
    public enum Fate {
        /** Its ticks were read back. */
        READ,
        /** It had passes, and none could be read back. */
        DROPPED,
        /** It had no passes, or timing was paused: it takes a number and counts nowhere. */
        SKIPPED
    }

    /** Vertex, clipper, clipper-primitive, fragment and compute counters, in this order. */
    public static final int STATISTICS = 5;

    static final int ENTRY_WORDS = 6 + STATISTICS;

    private static final PassKind[] KINDS = PassKind.values();
    private static final int BEGIN = 1;
    private static final int END = 2;
    private static final int WORKGROUPS = 3;
    private static final int COMMANDS_AND_SIZE = 4;
    private static final int DOUBT = 5;
    private static final int COUNTERS = 6;
    private static final int QUEUE_SHIFT = 32;
    private static final int BITS_SHIFT = 44;
    private static final int KIND_SHIFT = 52;
    private static final long MAX_SIZE = 0xFFFF;
    private static final long PART = 1L << 56;
    private static final long HAS_STATISTICS = 1L << 57;
    private static final long SAME_BUFFER = 1L << 58;
    private static final long DRAW = 1L << 59;

    /** The calls of all its submits, whether or not their passes were timed. */
    public final CallCounter calls = new CallCounter();

    /** Counted from 1. */
    public long number;

    public Fate fate = Fate.SKIPPED;

    public EndedBy endedBy = EndedBy.UNKNOWN;

    /** Passes that capture knows it did not time. */
    public int droppedPasses;

    /** {@link System#nanoTime()} just before the first submit with a pass: no tick is earlier. */
    public long submitNanos;

    /** {@link System#nanoTime()} when the host ended the frame. */
    public long endNanos;

    /** {@link System#nanoTime()} when the last copy was seen complete: no tick is later. */
    public long harvestNanos;

    /** Since the end of the frame before; for the first frame, since its first submit. */
    public long wallNs;

    /** Spent in fence, semaphore, query and idle waits by the render thread, which submits the frame's work. */
    public long waitNs;

    /** Spent in acquire, present and present waits by that thread. */
    public long presentNs;

    /** Spent creating pipelines by that thread. */
    public long pipelineNs;

    /** Spent by other threads in pipeline creations that ended during the frame. */
    public long otherPipelineNs;

    /**
     * Further time for which the render thread may have stood still. This is slow calls in which an OpenGL driver may have
     * waited, other threads' acquires and presents, and
     * all their waits in a frame in which one of them became the render thread. The timing thread adds an estimate of
     * the render thread's sleeps in Java.
     */
    public long otherBlockedNs;

    private long[] words = new long[0];
    private int size;
    private int draws;

    /** The number of entries, which are passes and parts. */
    public int size() {
        return size;
    }

    /** The number of entries that are passes. */
    public int passes() {
        int passes = 0;
        for (int entry = 0; entry < size; entry++) {
            passes += isPart(entry) ? 0 : 1;
        }
        return passes;
    }

    /**
     * Adds a submit: its instants, its drops, and its entries until there are so many passes and parts. Returns false
     * if some did not fit, which then count as dropped. The caller sets {@link #submitNanos} before the first.
     */
    public boolean append(RawFrame submit, int maxEntries) {
        int left = 0;
        for (int entry = 0; entry < submit.size; entry++) {
            boolean draw = submit.isDraw(entry);
            if (left == 0 && (draw || size - draws < maxEntries)) {
                copy(submit, entry);
                draws += draw ? 1 : 0;
            } else if (!draw) {
                left++;
            }
        }
        droppedPasses += submit.droppedPasses + left;
        calls.add(submit.calls);
        submitNanos = submit.submitNanos - submitNanos < 0 ? submit.submitNanos : submitNanos;
        harvestNanos = submit.harvestNanos - harvestNanos > 0 ? submit.harvestNanos : harvestNanos;
        return left == 0;
    }

    /** Adds all of another frame's passes, parts and calls. */
    public void appendWithoutDraws(RawFrame other) {
        calls.add(other.calls);
        for (int entry = 0; entry < other.size; entry++) {
            if (!other.isDraw(entry)) {
                copy(other, entry);
            }
        }
    }

    private void copy(RawFrame other, int entry) {
        reserve(size + 1);
        System.arraycopy(other.words, entry * ENTRY_WORDS, words, size++ * ENTRY_WORDS, ENTRY_WORDS);
    }

    /** Keeps only this many of the first entries. */
    public void truncate(int entries) {
        size = entries;
    }

    public void setLabel(int entry, int label) {
        words[entry * ENTRY_WORDS] += label - label(entry);
    }

    public void clear() {
        size = 0;
        draws = 0;
        droppedPasses = 0;
    }

    /** Adds an entry with zero ticks and returns its index. */
    public int add(int label, PassKind kind, int queue, int validBits, boolean part) {
        reserve(size + 1);
        int at = size * ENTRY_WORDS;
        words[at + BEGIN] = 0;
        words[at + END] = 0;
        words[at + WORKGROUPS] = 0;
        words[at + COMMANDS_AND_SIZE] = 0;
        words[at + DOUBT] = 0;
        words[at] = label
                | (long) queue << QUEUE_SHIFT
                | (long) validBits << BITS_SHIFT
                | (long) kind.ordinal() << KIND_SHIFT
                | (part ? PART : 0);
        return size++;
    }

    /**
     * Adds a {@code DrawSample} of the nearest pass before it, with zero ticks, and returns its index. It counts as a
     * part, and its label is the sample's node.
     */
    public int addDraw(int node, long turn, long counts, long sizes) {
        int entry = add(node, PassKind.RENDER, 0, 0, true);
        words[entry * ENTRY_WORDS] |= DRAW;
        draws++;
        words[entry * ENTRY_WORDS + WORKGROUPS] = turn;
        setStatistic(entry, 0, counts);
        setStatistic(entry, 1, sizes);
        return entry;
    }

    public boolean isDraw(int entry) {
        return (words[entry * ENTRY_WORDS] & DRAW) != 0;
    }

    public DrawCounts drawCounts(int entry) {
        return DrawCounts.unpack(statistic(entry, 0), statistic(entry, 1));
    }

    public long drawTurn(int entry) {
        return words[entry * ENTRY_WORDS + WORKGROUPS];
    }

    public void setTicks(int entry, long beginTick, long endTick) {
        words[entry * ENTRY_WORDS + BEGIN] = beginTick;
        words[entry * ENTRY_WORDS + END] = endTick;
    }

    /** Notes that this pass was recorded after the pass before it, in the same command buffer. */
    public void markSameBuffer(int entry) {
        words[entry * ENTRY_WORDS] |= SAME_BUFFER;
    }

    public boolean isInSameBuffer(int entry) {
        return (words[entry * ENTRY_WORDS] & SAME_BUFFER) != 0;
    }

    /** Notes how many of a pass's ticks the GPU may have spent waiting for the program. */
    public void setDoubt(int entry, long ticks) {
        words[entry * ENTRY_WORDS + DOUBT] = ticks;
    }

    public long doubt(int entry) {
        return words[entry * ENTRY_WORDS + DOUBT];
    }

    public void setWorkgroups(int entry, long workgroups) {
        words[entry * ENTRY_WORDS + WORKGROUPS] = workgroups;
    }

    /** Notes a pass's number of draws or dispatches, and the size of its target. */
    public void setCommands(int entry, int commands, int width, int height) {
        words[entry * ENTRY_WORDS + COMMANDS_AND_SIZE] =
                (long) commands << Integer.SIZE | (width & MAX_SIZE) << Short.SIZE | (height & MAX_SIZE);
    }

    /** Returns a pass's draws or dispatches, or 0 if calls were not counted. */
    public int commands(int entry) {
        return calls.isComplete ? (int) (words[entry * ENTRY_WORDS + COMMANDS_AND_SIZE] >>> Integer.SIZE) : 0;
    }

    public int width(int entry) {
        return (int) (words[entry * ENTRY_WORDS + COMMANDS_AND_SIZE] >>> Short.SIZE & MAX_SIZE);
    }

    public int height(int entry) {
        return (int) (words[entry * ENTRY_WORDS + COMMANDS_AND_SIZE] & MAX_SIZE);
    }

    public void setStatistic(int entry, int counter, long value) {
        if (!hasStatistics(entry)) {
            words[entry * ENTRY_WORDS] |= HAS_STATISTICS;
            Arrays.fill(words, entry * ENTRY_WORDS + COUNTERS, (entry + 1) * ENTRY_WORDS, 0);
        }
        words[entry * ENTRY_WORDS + COUNTERS + counter] = value;
    }

    public int label(int entry) {
        return (int) words[entry * ENTRY_WORDS];
    }

    public PassKind kind(int entry) {
        return KINDS[(int) (words[entry * ENTRY_WORDS] >>> KIND_SHIFT) & 0xF];
    }

    /** Counted from 0 on each device. */
    public int queue(int entry) {
        return (int) (words[entry * ENTRY_WORDS] >>> QUEUE_SHIFT) & 0xFFF;
    }

    /** The queue's {@code timestampValidBits}. The ticks are not masked yet. */
    public int validBits(int entry) {
        return (int) (words[entry * ENTRY_WORDS] >>> BITS_SHIFT) & 0xFF;
    }

    /** Whether this is a part of the nearest pass before it. */
    public boolean isPart(int entry) {
        return (words[entry * ENTRY_WORDS] & PART) != 0;
    }

    public long beginTick(int entry) {
        return words[entry * ENTRY_WORDS + BEGIN];
    }

    public long endTick(int entry) {
        return words[entry * ENTRY_WORDS + END];
    }

    /** Counts direct dispatches only, because only the GPU knows the size of an indirect one. */
    public long workgroups(int entry) {
        return words[entry * ENTRY_WORDS + WORKGROUPS];
    }

    public boolean hasStatistics(int entry) {
        return (words[entry * ENTRY_WORDS] & HAS_STATISTICS) != 0;
    }

    public long statistic(int entry, int counter) {
        return hasStatistics(entry) ? words[entry * ENTRY_WORDS + COUNTERS + counter] : 0;
    }

    /** Makes room, so that adding this many entries allocates nothing. */
    public void reserve(int entries) {
        if (entries * ENTRY_WORDS > words.length) {
            words = Arrays.copyOf(words, Math.max(entries * ENTRY_WORDS, words.length * 2));
        }
    }

    /** The most words that {@link #writeEntries} can need. */
    public int maxWords() {
        return CallCounter.MAX_WORDS + 1 + size * ENTRY_WORDS;
    }

    /** Writes the calls and the entries from this index on, and returns the index after them. */
    public int writeEntries(long[] into, int from) {
        int at = calls.write(into, from);
        into[at++] = size;
        for (int entry = 0; entry < size; entry++) {
            int used = hasStatistics(entry) ? ENTRY_WORDS : COUNTERS;
            System.arraycopy(words, entry * ENTRY_WORDS, into, at, used);
            at += used;
        }
        return at;
    }

    public int readEntries(long[] source, int from) {
        int at = calls.read(source, from);
        size = (int) source[at++];
        reserve(size);
        for (int entry = 0; entry < size; entry++) {
            int used = (source[at] & HAS_STATISTICS) != 0 ? ENTRY_WORDS : COUNTERS;
            System.arraycopy(source, at, words, entry * ENTRY_WORDS, used);
            at += used;
        }
        return at;
    }
}
