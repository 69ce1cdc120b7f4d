package io.gpupass.it.cli;

import io.gpupass.it.probe.Facts;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Prints the process ids that Windows knows, holds a file open as a viewer would, and runs {@link Recorded}. */
public final class OnWindows {
    /** It keeps the file open until the process has ended. */
    private static final List<FileInputStream> OPEN = new ArrayList<>();

    private OnWindows() {}

    public static void main(String[] args) throws IOException {
        OPEN.add(new FileInputStream(args[0]));
        Process shell = new ProcessBuilder("cmd").start();
        Facts.print("pid", ProcessHandle.current().pid());
        Facts.print("shell", shell.pid());
        // Wine fails when it is asked how much waits in a pipe that comes from Linux.
        System.setIn(new FileInputStream(FileDescriptor.in) {
            @Override
            public int available() {
                return 0;
            }
        });
        Recorded.main(new String[] {"1", "stdin"});
        Facts.print("shell alive", shell.isAlive());
        shell.destroy();
    }
}
