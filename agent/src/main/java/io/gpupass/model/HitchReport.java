package io.gpupass.model;

import static io.gpupass.model.Report.ms;

import java.util.List;

/**
 * A hitch, as the MXBean and the log show it.
 *
 * @param cause the text of a {@link HitchCause}, followed for a pass by its name
 */
public record HitchReport(
        long frame, double frameMs, double usualMs, String cause, double causeMs, List<String> stack) {
    public static final HitchReport EMPTY = new HitchReport(0, 0, 0, "", 0, List.of());

    public static HitchReport of(Hitch hitch) {
        String cause = hitch.cause().text() + (hitch.cause() == HitchCause.PASS ? " " + hitch.label() : "");
        return new HitchReport(
                hitch.frame(), ms(hitch.frameNs()), ms(hitch.usualNs()), cause, ms(hitch.causeNs()), hitch.stack());
    }
}
