package io.gpupass.analysis.findings;

import io.gpupass.analysis.flame.FlameKind;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong.
 *
 * @param site such as {@code Bullets.draw(Bullets.java:41)}; empty if no code is known, as for the collector
 * @param text a sentence or two with the figures, the site and what to try
 * @param stack the site and then its callers, each written in the same way
 * @param cost the part of the run's time that it takes, by which findings are ranked; zero for a leak
 */
public record Finding(Kind kind, String site, String text, List<String> stack, Evidence evidence, double cost) {
    /** The rule that found it. */
    public enum Kind {
        PASS,
        DRAW,
        JAVA,
        DRAWS,
        STALL,
        UPLOAD,
        STUTTER,
        SHADERS,
        LEAK;

        /** Returns the spelling in JSON. */
        public String text() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * Where the report shows it.
     *
     * @param pass the name of a pass, or empty
     * @param frame the number of the worst frame, or 0
     * @param flame the flame graph that holds it, or null
     * @param box the text of its box in that graph without a line, such as {@code Bullets.draw} or a tag; or empty
     */
    public record Evidence(
            String pass, long frame, @Nullable FlameKind flame, String box) {}

    /** Takes the site from the stack. */
    static Finding of(Kind kind, List<String> stack, String text, Evidence evidence, double cost) {
        return new Finding(kind, stack.isEmpty() ? "" : stack.get(0), text, stack, evidence, cost);
    }
}
