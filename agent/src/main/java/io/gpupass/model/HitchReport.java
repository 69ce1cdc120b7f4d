package io.gpupass.model;

import static io.gpupass.model.Report.ms;

/**
 * A hitch, as the MXBean and the log show it.
 *
 * @param cause {@code pass LABEL}, {@code gc}, {@code pipeline}, {@code present} or {@code cpu}
 */
public record HitchReport(long frame, double frameMs, double usualMs, String cause, double causeMs) {
    public static final HitchReport EMPTY = new HitchReport(0, 0, 0, "", 0);

    public static HitchReport of(Hitch hitch) {
        String cause = hitch.cause().text() + (hitch.cause() == HitchCause.PASS ? " " + hitch.label() : "");
        return new HitchReport(hitch.frame(), ms(hitch.frameNs()), ms(hitch.usualNs()), cause, ms(hitch.causeNs()));
    }
}
