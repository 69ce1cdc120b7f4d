package io.gpupass.it.objects;

import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.Arrays;
import java.util.stream.Collectors;
import javax.management.openmbean.CompositeData;

/** Prints what each step of a host changes in the agent's live bytes and objects. */
final class Ledger {
    private Ledger() {}

    /** The fact is the change in bytes, a slash, and the change in objects. */
    static void step(String name, Runnable step) {
        long bytes = item("liveBytes");
        long objects = item("liveObjects");
        step.run();
        Facts.print(name, (item("liveBytes") - bytes) + "/" + (item("liveObjects") - objects));
    }

    static void printTotals(String name) {
        Facts.print(name, item("liveBytes") + "/" + item("liveObjects"));
    }

    /** Prints the kind, the bytes and the method of the sites whose objects have this debug name. */
    static void printSite(String name) {
        Facts.print(
                name,
                Arrays.stream((CompositeData[]) memory().get("sites"))
                        .filter(site -> site.get("name").equals(name))
                        .map(site -> site.get("kind") + " " + site.get("liveBytes") + " "
                                + ((String[]) site.get("stack"))[0].replaceAll(".*\\.(\\w+\\.[\\w$]+)[:(].*", "$1"))
                        .collect(Collectors.joining(", ")));
    }

    static long item(String name) {
        return (Long) memory().get(name);
    }

    private static CompositeData memory() {
        Jmx.await(Jmx.BEAN, () -> true);
        return (CompositeData) Jmx.attribute(Jmx.BEAN, "Memory");
    }
}
