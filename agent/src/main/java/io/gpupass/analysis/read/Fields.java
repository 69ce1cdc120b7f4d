package io.gpupass.analysis.read;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import jdk.jfr.EventType;
import jdk.jfr.consumer.RecordedEvent;

/**
 * The fields of one event. Texts are made safe, because a recording may come from anyone.
 *
 * @param lacked the fields that the event's release did not write yet, which read as zero or empty
 */
record Fields(RecordedEvent event, Set<String> lacked) {
    /** These were added to an event of format 1 after its first release. Any other field that is missing is damage. */
    private static final List<String> ADDED = List.of(
            "api",
            "commands",
            "width",
            "height",
            "otherBlockedNs",
            "endedBy",
            "counted",
            "stack",
            "draws",
            "vertices",
            "triangles",
            "afterTexture",
            "afterPipeline",
            "joined");

    /** Asking each event for its fields would take a fifth of the reading time, so each type is asked once. */
    static Set<String> lackedBy(EventType type) {
        return ADDED.stream().filter(name -> type.getField(name) == null).collect(Collectors.toSet());
    }

    /** The search by name is most of the reading time, and {@code getLong} would add its conversions to it. */
    long number(String name) {
        return lacked.contains(name) ? 0 : event.<Number>getValue(name).longValue();
    }

    int integer(String name) {
        return Math.toIntExact(number(name));
    }

    double decimal(String name) {
        return lacked.contains(name) ? 0 : event.getDouble(name);
    }

    boolean isSet(String name) {
        return !lacked.contains(name) && event.getBoolean(name);
    }

    String text(String name) {
        return lacked.contains(name) ? "" : Printed.line(event.getString(name));
    }

    /** Returns the lines of the field {@code stack}. The parser must make each of them safe. */
    <T> List<T> stack(Function<String, T> parser) {
        String stack = lacked.contains("stack") ? null : event.getString("stack");
        return stack == null ? List.of() : stack.lines().map(parser).toList();
    }

    /** Returns a stack whose frames are as a stack trace prints them. They recur, so they are interned. */
    List<String> locations() {
        return stack(line -> Printed.line(line).intern());
    }

    /** Returns the event's start in nanoseconds since 1970. */
    long startNanos() {
        return Instant.EPOCH.until(event.getStartTime(), ChronoUnit.NANOS);
    }
}
