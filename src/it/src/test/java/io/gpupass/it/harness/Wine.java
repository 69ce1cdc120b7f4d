package io.gpupass.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** A JDK for Windows under Wine. Its programs start on drive C:, because on Z: they would find Linux's /proc. */
public final class Wine {
    private final Path home = Built.TARGET.resolve("wine");

    /** The folder in which programs start. Its name has a space and an accent. */
    public final Path folder = home.resolve("prefix/drive_c/Jeux vid\u00e9o");

    /** The JDK's folder, as Windows names it. */
    public final String javaHome;

    /** Sets up Windows, and a Java home whose launcher starts {@code java.exe} in it. */
    public Wine() throws IOException {
        Path jdk = Built.fromVariable("GPUPASS_TEST_JAVA_WINDOWS");
        javaHome = ("Z:" + jdk + "/Library/lib/jvm").replace('/', '\\');
        Path launcher = Files.createDirectories(home.resolve("bin")).resolve("java");
        // Without the overrides Wine offers to download .NET and a browser, makes menu entries, and hangs at a crash.
        Files.writeString(launcher, """
                #!/bin/sh
                export WINEPREFIX='%s' WINEPATH='Z:%2$s' WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=
                exec wine '%2$s/Library/lib/jvm/bin/java.exe' -XX:-PrintWarnings "$@"
                """.formatted(home.resolve("prefix"), jdk));
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwxr-xr-x"));
        assertThat(java("-XshowSettings:properties", "-version").in(home).run().stderr())
                .contains("os.name = Windows");
        Files.createDirectories(folder);
    }

    /** The words are those of a Windows command line, {@code -javaagent} included. */
    public Fork java(String... launch) {
        return Fork.java(launch).javaHome(home).withoutAgent().withDisplay().in(folder);
    }
}
