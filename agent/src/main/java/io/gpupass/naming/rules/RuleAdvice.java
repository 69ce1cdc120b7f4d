package io.gpupass.naming.rules;

import io.gpupass.model.Advisor;
import io.gpupass.model.Notices;
import io.gpupass.naming.rules.WovenRule.Stage;
import io.gpupass.options.Engine;
import io.gpupass.options.Rule;
import java.lang.instrument.Instrumentation;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides when a rule that does not work gets its one message. */
public final class RuleAdvice implements Advisor {
    /** A class may be loaded at any time, so a rule is given this long from the first device, or until the exit. */
    private static final long WAIT_NS = 10_000_000_000L;

    /** A {@code frame=} rule that does not work leaves the user without any report, so it is reported sooner. */
    private static final long FRAME_WAIT_NS = 3_000_000_000L;

    private final Rules rules;
    private final Instrumentation instrumentation;
    private final Notices notices;
    private final Set<WovenRule> said = new HashSet<>();
    private long firstDeviceNanos;

    /** The engine that the user has named, until a message has said that the program does not use it. */
    private @Nullable Engine expected;

    public RuleAdvice(Rules rules, @Nullable Engine expected, Instrumentation instrumentation, Notices notices) {
        this.rules = rules;
        this.expected = expected;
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
        for (WovenRule rule : rules.all()) {
            boolean idle = hadDevice && waitedNs > WAIT_NS && rule.engine == null && rule.namesNothing();
            if ((idle || isDue(rule, waitedNs)) && said.add(rule)) {
                notices.warn(RuleMessages.full(rule, instrumentation));
            }
        }
        if (expected != null && waitedNs > WAIT_NS && !rules.hasEngine()) {
            notices.warn("engine=" + expected.word
                    + " has had no effect so far: the program has loaded none of its classes.");
            expected = null;
        }
    }

    @Override
    public String remark() {
        for (WovenRule rule : rules.all()) {
            if (rule.rule.use() == Rule.Use.FRAME && rule.stage() != Stage.WORKED) {
                return RuleMessages.brief(rule);
            }
        }
        return "";
    }

    private static boolean isDue(WovenRule rule, long waitedNs) {
        if (rule.failure() != null) {
            return true;
        }
        boolean missing = rule.value.missing() != null;
        boolean overdue = rule.stage() != Stage.WORKED
                && waitedNs > (rule.rule.use() == Rule.Use.FRAME ? FRAME_WAIT_NS : WAIT_NS);
        if (rule.engine == null) {
            return missing || overdue;
        }
        // No program uses every part of its engine, so only signs of another version of the engine count.
        return overdue && (missing || rule.stage() == Stage.NO_METHOD);
    }
}
