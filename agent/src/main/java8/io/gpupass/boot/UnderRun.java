package io.gpupass.boot;

import java.io.File;
import java.net.URI;

/** Decides whether the agent starts in a JVM that has inherited it from the command {@code run}. */
final class UnderRun {
    /** The agent's whole argument is this, and the rest of the URI of the run's settings. */
    static final String ARGUMENT = "run=file:";

    /** These JVMs never draw, and most of them outlive the run. An agent cannot be taken out of them again. */
    private static final String BUILD_TOOLS =
            "org\\.gradle\\.(launcher|wrapper)\\..*|org\\.jetbrains\\.kotlin\\.daemon\\..*|.*Gradle Worker Daemon.*";

    private UnderRun() {}

    /** A server that the run started may pass the argument on for ever. It counts only while the settings exist. */
    static boolean wantsAgent(String arguments) {
        try {
            return new File(URI.create(arguments.substring(arguments.indexOf('=') + 1))).isFile()
                    && !System.getProperty("sun.java.command", "").matches(BUILD_TOOLS);
        } catch (IllegalArgumentException notFromRun) {
            return false;
        }
    }
}
