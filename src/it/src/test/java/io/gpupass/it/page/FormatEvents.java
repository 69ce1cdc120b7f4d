package io.gpupass.it.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.AnnotationElement;
import jdk.jfr.Event;
import jdk.jfr.EventFactory;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.ValueDescriptor;

/** Commits the events of device 1, as docs/reference.md describes them. */
final class FormatEvents {
    private static final Map<Class<?>, Class<?>> TYPES = Map.of(
            Boolean.class,
            boolean.class,
            Integer.class,
            int.class,
            Long.class,
            long.class,
            Double.class,
            double.class,
            String.class,
            String.class);
    private static final Map<String, EventFactory> FACTORIES = new HashMap<>();

    private FormatEvents() {}

    /** {@code fields} has the names of the values, with spaces between them. */
    static void commit(String type, String fields, Object... values) {
        Event event = FACTORIES
                .computeIfAbsent(type + " " + fields, key -> factory(type, fields, values))
                .newEvent();
        event.set(0, 1);
        for (int i = 0; i < values.length; i++) {
            event.set(1 + i, values[i]);
        }
        event.commit();
    }

    private static EventFactory factory(String type, String fields, Object... values) {
        List<ValueDescriptor> descriptors = new ArrayList<>(List.of(new ValueDescriptor(int.class, "device")));
        String[] names = fields.split(" ", -1);
        for (int i = 0; i < names.length; i++) {
            descriptors.add(new ValueDescriptor(TYPES.get(values[i].getClass()), names[i]));
        }
        return EventFactory.create(
                List.of(
                        new AnnotationElement(Name.class, "gpupass." + type),
                        new AnnotationElement(StackTrace.class, false)),
                descriptors);
    }
}
