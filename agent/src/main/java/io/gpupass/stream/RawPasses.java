package io.gpupass.stream;

import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawSample;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Statistics;
import java.util.Arrays;
import java.util.List;

/**
 * The passes of one submit, as plain ticks and name ids. It is mutable and reused, because host threads fill it and
 * must not allocate.
 *
 * <p>An entry is a pass, a part or a sample of draws. Passes stand in submission order, and each is followed by its
 * parts and samples.
 */
@SuppressWarnings("EnumOrdinal") // The packed form never leaves this JVM.
public final class RawPasses {
    /** Vertex, clipper, clipper-primitive, fragment and compute counters, in this order. */
    public static final int STATISTICS = 5;

    private static final PassKind[] KINDS = PassKind.values();

    // An entry's words follow its head. A sample of draws has its own uses for the last three.
    private static final int WORDS = 6;
    private static final int BEGIN = 1;
    private static final int END = 2;
    private static final int WORKGROUPS_OR_TURN = 3;
    private static final int COMMANDS_OR_COUNTS = 4;
    private static final int DOUBT_OR_SIZES = 5;

    // The head has the label in its lower half.
    private static final int QUEUE_SHIFT = 32;
    private static final int BITS_SHIFT = 44;
    private static final int KIND_SHIFT = 52;
    private static final long PART = 1L << 56;
    private static final long HAS_STATISTICS = 1L << 57;
    private static final long SAME_BUFFER = 1L << 58;
    private static final long DRAW = 1L << 59;

    private long[] words = {};
    private int size;
    private int passes;

    /** The counters of all entries up to the last that has any. Without {@code stats=on} none are in use. */
    private long[] counters = {};

    private int usedCounters;

    /** Returns the number of entries. */
    public int size() {
        return size;
    }

    /** Returns the number of entries that are passes. */
    public int passes() {
        return passes;
    }

    /** Adds a pass or a part with zero ticks, and returns its index. */
    public int add(int label, PassKind kind, int queue, int validBits, boolean part) {
        int at = size * WORDS;
        if (at == words.length) {
            words = Arrays.copyOf(words, 2 * at + WORDS);
        }
        words[at] = label
                | (long) queue << QUEUE_SHIFT
                | (long) validBits << BITS_SHIFT
                | (long) kind.ordinal() << KIND_SHIFT
                | (part ? PART : 0);
        words[at + BEGIN] = 0;
        words[at + END] = 0;
        words[at + WORKGROUPS_OR_TURN] = 0;
        words[at + COMMANDS_OR_COUNTS] = 0;
        words[at + DOUBT_OR_SIZES] = 0;
        passes += part ? 0 : 1;
        return size++;
    }

    /** Does the same for a {@link DrawSample}. It counts as a part, and its label is the sample's node. */
    public int addDraw(int node, long turn, long counts, long sizes) {
        int entry = add(node, PassKind.RENDER, 0, 0, true);
        words[entry * WORDS] |= DRAW;
        words[entry * WORDS + WORKGROUPS_OR_TURN] = turn;
        words[entry * WORDS + COMMANDS_OR_COUNTS] = counts;
        words[entry * WORDS + DOUBT_OR_SIZES] = sizes;
        return entry;
    }

    /** Adds the passes and parts of another submit. */
    public void addAllButDraws(RawPasses other) {
        for (int entry = 0; entry < other.size; entry++) {
            if (!other.isDraw(entry)) {
                int copy = add(0, PassKind.RENDER, 0, 0, other.isPart(entry));
                for (int counter = 0; other.hasStatistics(entry) && counter < STATISTICS; counter++) {
                    setStatistic(copy, counter, other.statistic(entry, counter));
                }
                System.arraycopy(other.words, entry * WORDS, words, copy * WORDS, WORDS);
            }
        }
    }

    /** Keeps only this many of the first entries. */
    public void truncate(int entries) {
        passes = 0;
        for (size = 0; size < entries; size++) {
            passes += isPart(size) ? 0 : 1;
        }
        usedCounters = Math.min(usedCounters, entries * STATISTICS);
    }

    public void setLabel(int entry, int label) {
        words[entry * WORDS] += label - label(entry);
    }

    public void setTicks(int entry, long beginTick, long endTick) {
        words[entry * WORDS + BEGIN] = beginTick;
        words[entry * WORDS + END] = endTick;
    }

    /** Notes that this pass was recorded after the pass before it, in the same command buffer. */
    public void markSameBuffer(int entry) {
        words[entry * WORDS] |= SAME_BUFFER;
    }

    /** Notes how many of a pass's ticks the GPU may have spent waiting for the program. */
    public void setDoubt(int entry, long ticks) {
        words[entry * WORDS + DOUBT_OR_SIZES] = ticks;
    }

    /** Only direct dispatches count, because only the GPU knows the size of an indirect one. */
    public void setWorkgroups(int entry, long workgroups) {
        words[entry * WORDS + WORKGROUPS_OR_TURN] = workgroups;
    }

    /** Notes a pass's number of draws or dispatches, and the size of its target. */
    public void setCommands(int entry, int commands, int width, int height) {
        words[entry * WORDS + COMMANDS_OR_COUNTS] =
                (long) commands << Integer.SIZE | (width & 0xFFFFL) << Short.SIZE | (height & 0xFFFF);
    }

    public void setStatistic(int entry, int counter, long value) {
        int at = entry * STATISTICS;
        if (!hasStatistics(entry)) {
            words[entry * WORDS] |= HAS_STATISTICS;
            counters = at < counters.length ? counters : Arrays.copyOf(counters, 2 * at + STATISTICS);
            usedCounters = Math.max(usedCounters, at + STATISTICS);
            Arrays.fill(counters, at, at + STATISTICS, 0);
        }
        counters[at + counter] = value;
    }

    public int label(int entry) {
        return (int) words[entry * WORDS];
    }

    public PassKind kind(int entry) {
        return KINDS[(int) (words[entry * WORDS] >>> KIND_SHIFT) & 0xF];
    }

    /** Queues are counted from 0 on each device. */
    public int queue(int entry) {
        return (int) (words[entry * WORDS] >>> QUEUE_SHIFT) & 0xFFF;
    }

    /** Returns the queue's {@code timestampValidBits}. The ticks are not masked yet. */
    public int validBits(int entry) {
        return (int) (words[entry * WORDS] >>> BITS_SHIFT) & 0xFF;
    }

    /** Returns true if this is a part or a sample of the nearest pass before it. */
    public boolean isPart(int entry) {
        return (words[entry * WORDS] & PART) != 0;
    }

    public boolean isDraw(int entry) {
        return (words[entry * WORDS] & DRAW) != 0;
    }

    public boolean isInSameBuffer(int entry) {
        return (words[entry * WORDS] & SAME_BUFFER) != 0;
    }

    public boolean hasStatistics(int entry) {
        return (words[entry * WORDS] & HAS_STATISTICS) != 0;
    }

    public long beginTick(int entry) {
        return words[entry * WORDS + BEGIN];
    }

    public long endTick(int entry) {
        return words[entry * WORDS + END];
    }

    public long doubt(int entry) {
        return words[entry * WORDS + DOUBT_OR_SIZES];
    }

    public long statistic(int entry, int counter) {
        return hasStatistics(entry) ? counters[entry * STATISTICS + counter] : 0;
    }

    /** Returns the pass with these times. Its number of commands means something only if calls were {@code counted}. */
    public Pass toPass(
            int entry,
            long startNs,
            long endNs,
            long exclusiveNs,
            List<Pass.Part> parts,
            List<DrawSample> draws,
            boolean counted) {
        long commands = words[entry * WORDS + COMMANDS_OR_COUNTS];
        int at = entry * STATISTICS;
        return new Pass(
                label(entry),
                kind(entry),
                queue(entry),
                startNs,
                endNs - startNs,
                exclusiveNs,
                words[entry * WORDS + WORKGROUPS_OR_TURN],
                hasStatistics(entry)
                        ? new Statistics(
                                counters[at], counters[at + 1], counters[at + 2], counters[at + 3], counters[at + 4])
                        : null,
                List.copyOf(parts),
                List.copyOf(draws),
                counted ? (int) (commands >>> Integer.SIZE) : 0,
                (int) commands >>> Short.SIZE,
                (int) commands & 0xFFFF);
    }

    /** Returns the sample of draws with these times. */
    public DrawSample toSample(int entry, long startNs, long endNs) {
        int at = entry * WORDS;
        DrawCounts counts = DrawCounts.unpack(words[at + COMMANDS_OR_COUNTS], words[at + DOUBT_OR_SIZES]);
        return new DrawSample(label(entry), startNs, endNs - startNs, words[at + WORKGROUPS_OR_TURN], counts);
    }

    /** Returns how many words {@link #pass} needs. */
    int words() {
        return 3 + size * WORDS + usedCounters;
    }

    void pass(Words stream) {
        size = (int) stream.pass(size);
        passes = (int) stream.pass(passes);
        usedCounters = (int) stream.pass(usedCounters);
        words = stream.pass(words, size * WORDS);
        counters = stream.pass(counters, usedCounters);
    }
}
