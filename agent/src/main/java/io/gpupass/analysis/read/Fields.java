package io.gpupass.analysis.read;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import jdk.jfr.consumer.RecordedEvent;

/**
 * The fields of one event. Texts are made safe, because a recording may come from anyone. A field that is missing is
 * damage, unless it is read as one that was {@link #added}.
 *
 * @param names those of all fields. Asking each event for them would take a fifth of the reading time.
 */
public record Fields(RecordedEvent event, Set<String> names) {
    /** The search by name is most of the reading time, and {@code getLong} would add its conversions to it. */
    long number(String name) {
        return event.<Number>getValue(name).longValue();
    }

    int integer(String name) {
        return Math.toIntExact(number(name));
    }

    public String text(String name) {
        return Printed.line(event.getString(name));
    }

    /** Returns a field that format 1 gained after its first release, or {@code absent} for an older event. */
    <T> T added(String name, T absent) {
        return names.contains(name) ? Objects.requireNonNullElse(event.getValue(name), absent) : absent;
    }

    /** Returns the lines of the field {@code stack}. The parser must make each of them safe. */
    <T> List<T> stack(Function<String, T> parser) {
        return added("stack", "").lines().map(parser).toList();
    }

    /** Returns a stack whose frames are as a stack trace prints them. They recur, so they are interned. */
    List<String> locations() {
        return stack(line -> Printed.line(line).intern());
    }

    /** Returns the event's start in nanoseconds since 1970. */
    public long startNanos() {
        return Instant.EPOCH.until(event.getStartTime(), ChronoUnit.NANOS);
    }
}
