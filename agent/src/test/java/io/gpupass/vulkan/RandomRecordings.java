package io.gpupass.vulkan;

import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.fake.FakeBuffer;
import io.gpupass.vulkan.fake.Host;
import io.gpupass.vulkan.fake.HostCommandPool;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Setup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Fills command buffers with random legal content, and knows which may be submitted, and in what order. */
final class RandomRecordings {
    private static final class Facts {
        boolean secondary;
        boolean continuesPass;
        boolean oneTime;
        boolean spent;
        boolean resumes;
        boolean suspends;
        final List<HostCommands> owns = new ArrayList<>();
        final List<FakeBuffer.Content> executes = new ArrayList<>();
    }

    private final Random random;
    private final Map<HostCommands, Facts> known = new LinkedHashMap<>();

    /** For secondaries that belong to one recording of one primary, by family. */
    private final List<HostCommandPool> privatePools;

    RandomRecordings(Random random, Host host) {
        this.random = random;
        privatePools = List.of(host.pool(Setup.GRAPHICS), host.pool(Setup.COMPUTE));
    }

    void recordAgain(HostCommands commands) {
        known.get(commands).owns.forEach(privatePools.get(commands.buffer.family.index())::free);
        record(commands, known.get(commands).secondary);
    }

    /** These secondaries are for simultaneous use, so any number of primaries may execute them. */
    void record(HostCommands commands, boolean secondary) {
        boolean graphics = commands.buffer.family.graphics();
        Facts facts = new Facts();
        facts.secondary = secondary;
        facts.continuesPass = secondary && graphics && random.nextInt(3) == 0;
        facts.oneTime = !secondary && random.nextInt(4) == 0;
        facts.resumes = !secondary && graphics && random.nextInt(5) == 0;
        facts.suspends = !secondary && graphics && random.nextInt(5) == 0;
        known.put(commands, facts);
        commands.begin(facts.oneTime, facts.continuesPass, secondary || (!facts.oneTime && random.nextInt(3) == 0));
        if (facts.continuesPass) {
            commands.draw(ticks()).end();
            return;
        }
        if (facts.resumes) {
            commands.piece(true, ticks(), false).endLabel();
        }
        for (int i = random.nextInt(random.nextInt(10) == 0 ? 24 : 4); i > 0; i--) {
            addPass(commands, facts, graphics ? random.nextInt(11) : random.nextInt(4));
        }
        if (facts.suspends) {
            commands.label(name()).piece(false, ticks(), true);
        }
        commands.end();
    }

    /** The buffers of one batch, in which every suspended pass is resumed. Adds them to {@code chosen}. */
    HostCommands[] choose(QueueFamily family, List<HostCommands> chosen) {
        List<HostCommands> batch = new ArrayList<>();
        int whole = 0;
        for (int wanted = random.nextInt(4); batch.size() < wanted || whole < batch.size(); ) {
            boolean resumes = whole < batch.size();
            List<HostCommands> candidates = known.keySet().stream()
                    .filter(commands -> known.get(commands).resumes == resumes && maySubmit(commands, family))
                    .filter(commands -> commands.buffer.content.simultaneous
                            || !(commands.buffer.isPending() || chosen.contains(commands) || batch.contains(commands)))
                    .toList();
            if (candidates.isEmpty() || batch.size() > 6) {
                break;
            }
            HostCommands next = candidates.get(random.nextInt(candidates.size()));
            batch.add(next);
            whole = known.get(next).suspends ? whole : batch.size();
        }
        chosen.addAll(batch.subList(0, whole));
        return batch.subList(0, whole).toArray(new HostCommands[0]);
    }

    void submitted(List<HostCommands> chosen) {
        chosen.forEach(commands -> known.get(commands).spent = known.get(commands).oneTime);
    }

    private boolean maySubmit(HostCommands commands, QueueFamily family) {
        Facts facts = known.get(commands);
        return !facts.secondary
                && !facts.spent
                && commands.buffer.family.equals(family)
                && commands.buffer.content.live
                && facts.executes.stream().allMatch(content -> content.live);
    }

    private void addPass(HostCommands commands, Facts facts, int dice) {
        commands.label(name());
        switch (dice) {
            case 0 -> commands.dispatch(ticks());
            case 1 -> commands.dispatch(ticks()).dispatch(ticks()).compute(name(), ticks());
            case 2 -> commands.transfer(name(), ticks());
            case 3 -> executeOwn(execute(commands, facts, false), facts);
            case 4 ->
                execute(commands.beginPassOfSecondaries().draw(1), facts, true).endPass();
            case 5 -> commands.beginMultiviewPass().draw(ticks()).endPass();
            case 6 ->
                commands.piece(false, ticks(), true).piece(true, ticks(), true).piece(true, ticks(), false);
            case 7 -> addParts(commands);
            case 8 ->
                commands.beginPassOfSubpasses(2)
                        .draw(ticks())
                        .nextSubpass(random.nextBoolean())
                        .draw(ticks())
                        .endPass();
            default -> commands.beginPass().draw(ticks()).endPass();
        }
        commands.endLabel();
    }

    private void addParts(HostCommands commands) {
        commands.beginPass();
        for (int i = 2 + random.nextInt(random.nextInt(5) == 0 ? 30 : 2); i > 0; i--) {
            commands.label(name()).draw(ticks()).endLabel();
        }
        commands.endPass();
    }

    private HostCommands execute(HostCommands commands, Facts facts, boolean inPass) {
        known.forEach((other, its) -> {
            boolean fits = its.secondary && its.continuesPass == inPass && other.buffer.content.live;
            if (!facts.secondary
                    && fits
                    && other.buffer.family.equals(commands.buffer.family)
                    && random.nextBoolean()) {
                commands.execute(other);
                facts.executes.add(other.buffer.content);
            }
        });
        return commands;
    }

    private void executeOwn(HostCommands commands, Facts facts) {
        if (!commands.buffer.content.simultaneous) {
            HostCommands own = privatePools.get(commands.buffer.family.index()).secondary();
            own.begin().compute(name(), ticks());
            boolean suspends = commands.buffer.family.graphics() && random.nextBoolean();
            commands.execute((suspends ? own.piece(false, ticks(), true) : own).end());
            if (suspends) {
                commands.piece(true, ticks(), false);
            }
            facts.owns.add(own);
        }
    }

    private String name() {
        return "p" + random.nextInt(5);
    }

    private int ticks() {
        return 1 + random.nextInt(1000);
    }
}
