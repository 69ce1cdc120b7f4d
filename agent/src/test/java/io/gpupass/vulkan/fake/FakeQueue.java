package io.gpupass.vulkan.fake;

import io.gpupass.vulkan.driver.QueueFamily;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * A simulated queue with a clock of its own. It runs one step at a time, so a test can stop it anywhere and interleave
 * it with others. The device's lock guards it.
 */
public final class FakeQueue {
    /** {@code action} returns false while it has to wait. */
    private record Op(BooleanSupplier action, boolean ours, Command command) {}

    public final long handle;
    public final QueueFamily family;
    final Script script;

    /** The thread that is inside a call of the host's on this queue. */
    volatile Thread caller;

    /** The last submit that a fence of the agent's was seen to cover. */
    long provedSubmit;

    public int fencesSubmitted;
    public int copiesSubmitted;

    private final FakeGpu gpu;
    private final ArrayDeque<Op> ops = new ArrayDeque<>();
    private BooleanSupplier semaphore;
    private long clock;
    private long submits;

    FakeQueue(FakeGpu gpu, long handle, QueueFamily family, long firstTick) {
        this.gpu = gpu;
        this.handle = handle;
        this.family = family;
        clock = firstTick;
        script = new Script(gpu, this);
    }

    /** The host learns of completion as early as it could: at each semaphore, and at the submit's fence. */
    void submit(FakeSubmission submission, long frame) {
        submits++;
        List<FakeBuffer> pending = new ArrayList<>();
        for (int i = 0; i < submission.batches(); i++) {
            Batch batch = submission.batches.get(i);
            semaphore = batch.semaphore;
            if (!batch.waitsLate || submission.waitsAtAllStages) {
                awaitSemaphore();
            }
            for (FakeBuffer buffer : batch.buffers) {
                script.add(buffer, frame, pending);
            }
            Long appended = submission.appended.get(i);
            if (appended != null) {
                copiesSubmitted++;
                for (Command command : gpu.readbacks.get(appended).submitTo(this, submits)) {
                    script.add((Command.Ours) command, false);
                }
            }
            if (batch.signals || i == submission.batches() - 1) {
                List<FakeBuffer> complete = List.copyOf(pending);
                pending.clear();
                then(() -> complete.forEach(buffer -> buffer.pending--));
                then(() -> batch.signalled.set(true));
            }
        }
    }

    /** Has the queue wait here for the semaphore of the batch that is being added, unless it has done so before. */
    void awaitSemaphore() {
        if (semaphore != null) {
            ops.add(new Op(semaphore, false, null));
            semaphore = null;
        }
    }

    long submitSignal(Runnable signal) {
        fencesSubmitted++;
        ops.add(new Op(always(signal), true, null));
        return ++submits;
    }

    /** Says whether it moved. */
    public boolean run(int steps) {
        synchronized (gpu) {
            int taken = 0;
            while (taken < steps
                    && !ops.isEmpty()
                    && !gpu.failures.isLost()
                    && ops.getFirst().action.getAsBoolean()) {
                ops.removeFirst();
                taken++;
            }
            return taken > 0;
        }
    }

    /** As far as a host that waits for its own fence gets: a fence that the agent submitted after it is still due. */
    public void runHostWork() {
        synchronized (gpu) {
            boolean moved = true;
            while (moved && ops.stream().anyMatch(op -> !op.ours)) {
                moved = run(1);
            }
        }
    }

    boolean hasOurWork() {
        return ops.stream().anyMatch(Op::ours);
    }

    void work(int ticks) {
        clock += ticks;
    }

    long tick() {
        return family.validBits() == Long.SIZE ? clock : clock & ((1L << family.validBits()) - 1);
    }

    void then(Runnable action) {
        ops.add(new Op(always(action), false, null));
    }

    void then(Command.Ours command, boolean simultaneous) {
        if (command instanceof Command.CopyQueries copy) {
            for (int i = 0; i < copy.count(); i++) {
                copy.pool().at(copy.first() + i).readers++;
            }
            ops.add(new Op(() -> copy(copy), true, command));
        } else {
            List<FakeQueries.Query> used = queriesOf(command);
            for (FakeQueries.Query query : used) {
                query.mayBeStale |= command instanceof Command.Reset
                        && (query.state != FakeQueries.State.RESET || query.pendingUses > 0);
                query.pendingUses++;
            }
            Runnable run = () -> {
                execute(command, simultaneous);
                used.forEach(query -> query.pendingUses--);
            };
            ops.add(new Op(always(run), true, command));
        }
    }

    private static List<FakeQueries.Query> queriesOf(Command.Ours command) {
        if (command instanceof Command.Reset reset) {
            return IntStream.range(reset.first(), reset.first() + reset.count())
                    .mapToObj(reset.pool()::at)
                    .toList();
        }
        if (command instanceof Command.EndQuery end) {
            return List.of(end.pool().at(end.query()));
        }
        return command instanceof Command.Stamp stamp ? List.of(stamp.pool().at(stamp.query())) : List.of();
    }

    private void execute(Command.Ours command, boolean simultaneous) {
        if (command instanceof Command.Reset reset) {
            for (int i = 0; i < reset.count(); i++) {
                reset.pool().at(reset.first() + i).state = FakeQueries.State.RESET;
            }
        } else if (command instanceof Command.Stamp stamp) {
            write(stamp.pool().at(stamp.query()), FakeQueries.State.WRITTEN, tick(), simultaneous);
        } else if (command instanceof Command.BeginQuery begin) {
            write(begin.pool().at(begin.query()), FakeQueries.State.ACTIVE, clock, simultaneous);
        } else if (command instanceof Command.EndQuery end) {
            FakeQueries.Query query = end.pool().at(end.query());
            query.state = FakeQueries.State.WRITTEN;
            query.value = clock - query.value;
            query.queue = this;
        } else if (command instanceof Command.SetEvent set) {
            set.readback().eventSet = true;
        }
    }

    /** One recording that runs on two queues at once races with itself, whatever was written into it. */
    private void write(FakeQueries.Query query, FakeQueries.State state, long value, boolean simultaneous) {
        boolean raced = simultaneous && query.queue != null && query.queue != this;
        gpu.check(query.state == FakeQueries.State.RESET || raced, Rule.RESET_BEFORE_WRITE);
        query.state = state;
        query.value = value;
        query.queue = this;
    }

    private boolean copy(Command.CopyQueries copy) {
        for (int i = copy.first(); i < copy.first() + copy.count(); i++) {
            if (copy.pool().at(i).state != FakeQueries.State.WRITTEN) {
                if (anotherQueueWillWrite(copy.pool(), i)) {
                    return false;
                }
                gpu.check(false, Rule.NO_COPY_OF_UNWRITTEN_QUERY);
            }
        }
        int width = copy.pool().type.words;
        for (int i = 0; i < copy.count(); i++) {
            FakeQueries.Query query = copy.pool().at(copy.first() + i);
            query.readers--;
            for (int word = 0; word < width; word++) {

                copy.into()
                        .words
                        .put(copy.firstWord() + i * width + word, copy.pool().word(copy.first() + i, word));
            }
        }
        return true;
    }

    private boolean anotherQueueWillWrite(FakeQueries pool, int query) {
        List<Command> writes = List.of(new Command.Stamp(pool, query), new Command.EndQuery(pool, query));
        return pool.at(query).lessee != null
                && pool.at(query).lessee.simultaneous
                && gpu.queues.stream()
                        .filter(other -> other != this)
                        .flatMap(other -> other.ops.stream())
                        .anyMatch(op -> op.command != null && writes.contains(op.command));
    }

    private static BooleanSupplier always(Runnable action) {
        return () -> {
            action.run();
            return true;
        };
    }
}
