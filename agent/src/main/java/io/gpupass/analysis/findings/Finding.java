package io.gpupass.analysis.findings;

import io.gpupass.analysis.flame.FlameKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong.
 *
 * @param text a sentence or two with the figures, the site and what to try
 * @param stack the site and then its callers, each written in the same way
 * @param cost the part of the run's time that it takes, weighed by how much a player feels it. Findings are ranked by it.
 */
public record Finding(Kind kind, List<String> stack, String text, Evidence evidence, double cost) {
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
        LEAK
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
            String pass, long frame, @Nullable FlameKind flame, String box) {
        static String boxOf(List<String> stack) {
            return stack.isEmpty() ? "" : stack.get(0).split("\\(", 2)[0];
        }
    }

    /** Returns true if the other one blames the same line, for its time on the other side. */
    boolean repeats(Finding other) {
        return !site().isEmpty() && site().equals(other.site()) && evidence.flame != other.evidence.flame;
    }

    Finding after(String sentence) {
        return new Finding(kind, stack, sentence + " " + text, evidence, cost);
    }

    /** Returns a text such as {@code Bullets.draw(Bullets.java:41)}. It is empty if no code is known. */
    public String site() {
        return stack.isEmpty() ? "" : stack.get(0);
    }
}
