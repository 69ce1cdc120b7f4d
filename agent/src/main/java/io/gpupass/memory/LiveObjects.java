package io.gpupass.memory;

import io.gpupass.model.Advisor;
import io.gpupass.model.HeapBudget;
import io.gpupass.model.MemoryReport;
import io.gpupass.model.MemorySample;
import io.gpupass.model.Notices;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.support.LongMap;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The program's live GPU objects, summed by stack. There is one table for all devices and APIs. Each change is booked
 * to its frame on the thread that makes it, so no verdict depends on when the timing thread looks.
 */
public final class LiveObjects implements Advisor {
    /** Further objects count under {@code <other>}. */
    static final int MAX_OBJECTS = 1 << 20;

    /** What is made before this many frames have ended is taken for loading. */
    static final int LOADING_FRAMES = 10;

    /** The objects may take a third of the heap, at 72 bytes each. */
    private static final int HEAP_BYTES_PER_OBJECT = 3 * 72;

    /** The timing thread takes the samples every few milliseconds. If it falls behind, the oldest are lost. */
    private static final int MAX_SAMPLES = 4_096;

    private static final int SAMPLE_WORDS = 5;
    private static final JavaStack NO_STACK = new JavaStack(List.of());

    private final Notices notices;
    private final LongSupplier framesEnded;
    private final int maxAccounts;
    private final long roomForObjects;

    // This object's lock guards all fields below. Readers hold it for one account at a time.
    private final LongMap<Account> byStack = new LongMap<>();
    private final List<Account> accounts = new ArrayList<>();
    private final Set<String> said = new LinkedHashSet<>();
    private final long[] samples = new long[MAX_SAMPLES * SAMPLE_WORDS];
    private long samplesWritten;
    private long samplesTaken;
    private boolean changed;
    private long frame;
    private long earlierFrames;
    private long liveBytes;
    private long hostBytes;
    private long peakBytes;
    private long liveObjects;
    private long budgetBytes;
    private long usedBytes;

    /** @param framesEnded may start again from a lower number, when a device has ended */
    public LiveObjects(Notices notices, LongSupplier framesEnded) {
        this(notices, framesEnded, HeapBudget.fit(1 << 15), Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_OBJECT);
    }

    LiveObjects(Notices notices, LongSupplier framesEnded, int maxAccounts, long roomForObjects) {
        this.notices = notices;
        this.framesEnded = framesEnded;
        this.maxAccounts = maxAccounts;
        this.roomForObjects = roomForObjects;
    }

    public Handles newHandles() {
        return new Handles(this);
    }

    public synchronized void noteLateAttach() {
        String message = "GPU memory is counted from the attach on: objects that were made earlier are unknown.";
        said.add(message);
        notices.info(message);
    }

    /** Returns the watcher of jMonkeyEngine's classes, for the weaving. */
    public JmeOrigins origins() {
        return new JmeOrigins(notices);
    }

    /** Returns a new object, or null if the heap has no room for it. */
    @Nullable
    LiveObject add(ObjectKind kind, long handle, JavaStack stack, long bytes, boolean inHostMemory) {
        if (liveObjects >= roomForObjects) {
            warn("GPU memory is now understated: more live objects would take over a third of the Java heap, so they"
                    + " are not counted. Raise -Xmx.");
            return null;
        }
        boolean afterLoading = frame() >= LOADING_FRAMES;
        LiveObject object = new LiveObject(handle, account(kind, stack), inHostMemory, afterLoading);
        book(object, Math.max(0, bytes), 1);
        return object;
    }

    @SuppressWarnings("EnumOrdinal") // The key never leaves this table.
    private Account account(ObjectKind kind, JavaStack stack) {
        long key = LongMap.mix(stack.key(true), kind.ordinal());
        Account account = byStack.get(key);
        boolean full = liveObjects >= MAX_OBJECTS || (account == null && accounts.size() >= maxAccounts);
        if (full && !stack.frames().isEmpty()) {
            warn("GPU memory has passed its limit of live objects or of stacks, so further ones count under <other>."
                    + " The totals stay right.");
            return account(kind, NO_STACK);
        }
        if (account == null) {
            account = new Account(accounts.size(), kind, stack, frame);
            accounts.add(account);
            byStack.put(key, account);
        }
        return account;
    }

    private void warn(String message) {
        if (said.add(message)) {
            notices.warn(message);
        }
    }

    void resize(LiveObject object, long bytes) {
        if (bytes != object.bytes) {
            frame();
            book(object, Math.max(0, bytes) - object.bytes, 0);
        }
    }

    /** Books a change to the frame that {@link #frame()} has returned last. */
    void book(LiveObject object, long moreBytes, int moreObjects) {
        object.account.change(frame, moreBytes, moreObjects, object.afterLoading);
        object.bytes += moreBytes;
        liveBytes += moreBytes;
        hostBytes += object.inHostMemory ? moreBytes : 0;
        liveObjects += moreObjects;
        peakBytes = Math.max(peakBytes, liveBytes);
        changed = true;
    }

    void addToBudget(long moreBudgetBytes, long moreUsedBytes) {
        budgetBytes += moreBudgetBytes;
        usedBytes += moreUsedBytes;
    }

    /** Returns how many frames have ended. If one has since the last change, the totals at its end are kept. */
    public synchronized long frame() {
        long now = earlierFrames + framesEnded.getAsLong();
        if (now < frame) {
            earlierFrames += frame - now;
        } else if (now > frame) {
            if (changed) {
                int at = (int) (samplesWritten++ % MAX_SAMPLES) * SAMPLE_WORDS;
                samples[at] = frame + 1;
                samples[at + 1] = liveBytes;
                samples[at + 2] = hostBytes;
                samples[at + 3] = peakBytes;
                samples[at + 4] = liveObjects;
                changed = false;
            }
            frame = now;
        }
        return frame;
    }

    /** Returns the totals at the end of each frame that has changed them, since the last call. */
    public synchronized List<MemorySample> takeSamples() {
        frame();
        List<MemorySample> taken = new ArrayList<>();
        for (long next = Math.max(samplesTaken, samplesWritten - MAX_SAMPLES); next < samplesWritten; next++) {
            taken.add(sample(next));
        }
        samplesTaken = samplesWritten;
        return taken;
    }

    private MemorySample sample(long number) {
        int at = (int) (number % MAX_SAMPLES) * SAMPLE_WORDS;
        return new MemorySample(samples[at], samples[at + 1], samples[at + 2], samples[at + 3], samples[at + 4]);
    }

    /** Returns the figures, without sites, as a recent frame of the device with most frames left them. */
    public synchronized MemoryReport totalsAfter(long deviceFrame) {
        frame();
        for (long next = samplesWritten - 1; next >= Math.max(0, samplesWritten - MAX_SAMPLES); next--) {
            MemorySample then = sample(next);
            if (then.frame() <= earlierFrames + deviceFrame) {
                return reportOf(then.liveBytes(), then.hostBytes(), then.peakBytes(), then.liveObjects());
            }
        }
        return totals();
    }

    public synchronized boolean hasSeenNone() {
        return accounts.isEmpty();
    }

    /** Returns the figures of this moment, without sites. */
    public synchronized MemoryReport totals() {
        return reportOf(liveBytes, hostBytes, peakBytes, liveObjects);
    }

    private MemoryReport reportOf(long live, long host, long peak, long objects) {
        return new MemoryReport(true, live, host, peak, objects, budgetBytes, usedBytes, List.of());
    }

    /**
     * Returns every stack that has ever made an object.
     *
     * @param atFrameEnd whether to give their bytes and objects as the last frame left them. That leaves out what lives
     *     only within a frame, and what a program frees on its way out.
     */
    public List<StackMemory> stacks(boolean atFrameEnd) {
        List<StackMemory> stacks = new ArrayList<>();
        for (StackMemory next = read(0, atFrameEnd); next != null; next = read(stacks.size(), atFrameEnd)) {
            stacks.add(next);
        }
        return stacks;
    }

    private synchronized @Nullable StackMemory read(int id, boolean atFrameEnd) {
        return id < accounts.size() ? accounts.get(id).read(frame(), atFrameEnd) : null;
    }

    /** Returns the figures of this moment, with the stacks that have live objects. */
    public MemoryReport report() {
        List<StackMemory> stacks = stacks(false);
        MemorySites sites = new MemorySites(stacks);
        return totals().with(stacks.stream()
                .filter(each -> each.objects() > 0)
                .sorted(StackMemory.LARGEST_FIRST)
                .map(each -> new MemoryReport.MemorySite(
                        sites.site(each),
                        each.kind(),
                        each.name(),
                        each.bytes(),
                        each.objects(),
                        each.growing(),
                        each.stack().frames().stream().map(JavaFrame::location).toList()))
                .toList());
    }

    @Override
    public synchronized String remark() {
        return String.join(" ", said);
    }
}
