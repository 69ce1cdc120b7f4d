package io.gpupass.frames;

import io.gpupass.options.Options;

/** Why something was not measured. {@link DeviceHealth} logs each cause once for a device. */
public interface Cause {
    /** The sentence to log, in which {@code {slots}}, {@code {passes}} and {@code {queries}} stand for the limits. */
    String template();

    default String message(Options options) {
        return template()
                .replace("{slots}", Integer.toString(options.slots()))
                .replace("{passes}", Integer.toString(options.queries() / 2))
                .replace("{queries}", Integer.toString(options.queries()));
    }
}
