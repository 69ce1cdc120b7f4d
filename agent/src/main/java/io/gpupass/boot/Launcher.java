package io.gpupass.boot;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.nio.file.Path;

/** Opens the private loader and hands over to the agent or the command line. The entry points call it reflectively. */
final class Launcher {
    private Launcher() {}

    static synchronized void startAgent(String arguments, Instrumentation instrumentation, boolean late)
            throws IOException, URISyntaxException, ReflectiveOperationException {
        if (alreadyStarted()) {
            return;
        }
        new PrivateLoader(jar())
                .loadClass("io.gpupass.Wiring")
                .getMethod("start", String.class, Instrumentation.class, boolean.class)
                .invoke(null, arguments, instrumentation, late);
    }

    static int runCommand(String[] arguments) throws IOException, URISyntaxException, ReflectiveOperationException {
        Path jar = jar();
        PrivateLoader loader = new PrivateLoader(jar);
        Thread.currentThread().setContextClassLoader(loader);
        return (Integer) loader.loadClass("io.gpupass.cli.Cli")
                .getMethod("run", Path.class, String[].class)
                .invoke(null, jar, arguments);
    }

    /** The hook class exists once in a JVM, whichever copy of the jar defined it. */
    private static boolean alreadyStarted() {
        return Class.forName(Object.class.getModule(), Hook.RUNTIME_NAME) != null;
    }

    private static Path jar() throws URISyntaxException {
        return Path.of(Launcher.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    }
}
