package io.gpupass.naming.rules;

import io.gpupass.model.Advisor;
import io.gpupass.model.Notices;
import io.gpupass.naming.rules.WovenRule.Stage;
import io.gpupass.options.Engine;
import io.gpupass.options.Rule;
import java.lang.instrument.Instrumentation;
import java.util.HashSet;
import java.util.Set;

/** Decides when a rule that does not work gets its one message. */
public final class RuleAdvice implements Advisor {
    /** A class may be loaded at any time, so a rule is given this long from the first device, or until the exit. */
    private static final long WAIT_NS = 10_000_000_000L;

    /** A {@code frame=} rule that does not work leaves the user without any report, so it is reported sooner. */
    private static final long FRAME_WAIT_NS = 3_000_000_000L;

    private final Rules rules;
    private final Instrumentation instrumentation;
    private final Notices notices;

    /** The rules, and the engine, that have had their message. */
    private final Set<Object> said = new HashSet<>();

    private long firstDeviceNanos;

    public RuleAdvice(Rules rules, Instrumentation instrumentation, Notices notices) {
        this.rules = rules;
        this.instrumentation = instrumentation;
        this.notices = notices;
    }

    @Override
    public void review(boolean hadDevice, boolean last) {
        long nowNanos = System.nanoTime();
        if (hadDevice && firstDeviceNanos == 0) {
            firstDeviceNanos = nowNanos;
        }
        long waitedNs = last ? Long.MAX_VALUE : hadDevice ? nowNanos - firstDeviceNanos : 0;
        for (WovenRule rule : rules.rules) {
            if (isDue(rule, hadDevice, waitedNs) && said.add(rule)) {
                notices.warn(new RuleMessage(rule, instrumentation).text());
            }
        }
        // A single engine is one that the user has named.
        for (Engine engine : rules.awaited) {
            if (rules.options.engines().size() == 1 && waitedNs > WAIT_NS && said.add(engine)) {
                notices.warn("engine=" + engine.word
                        + " has had no effect so far: the program has loaded none of its classes.");
            }
        }
    }

    @Override
    public String remark() {
        for (WovenRule rule : rules.rules) {
            if (rule.rule.use() == Rule.Use.FRAME && !rule.hasWorked()) {
                return new RuleMessage(rule, null).text();
            }
        }
        return "";
    }

    private static boolean isDue(WovenRule rule, boolean hadDevice, long waitedNs) {
        boolean missing = rule.value.missing != null;
        boolean waited = waitedNs > (rule.rule.use() == Rule.Use.FRAME ? FRAME_WAIT_NS : WAIT_NS);
        if (rule.failure != null) {
            return true;
        }
        if (rule.engine == null) {
            return missing || (waited && (!rule.hasWorked() || (hadDevice && rule.stage == Stage.NAMED_NOTHING)));
        }
        // No program uses every part of its engine, so only signs of another version of the engine count.
        return waited && !rule.hasWorked() && (missing || rule.stage == Stage.NO_METHOD);
    }
}
