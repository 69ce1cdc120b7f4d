package io.gpupass.it.opengl;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;

/** Starts OpenGL programs on Mesa's llvmpipe. */
final class GlForks {
    static final String CLEAN = "0 messages, error 0";

    private GlForks() {}

    static Fork host(Class<?> main, String... arguments) {
        return onLlvmpipe(Fork.host(main, arguments));
    }

    static Fork onLlvmpipe(Fork fork) {
        return fork.env("EGL_PLATFORM", "surfaceless")
                .env("LIBGL_ALWAYS_SOFTWARE", "1")
                .env("GALLIUM_DRIVER", "llvmpipe")
                .withoutValidation();
    }

    /** The host programs, with those jars of a folder of the build that match the glob. */
    static String classPath(String folder, String glob) {
        return Built.HOST_CLASSES + File.pathSeparator + jars(folder, glob);
    }

    static String jars(String folder, String glob) {
        StringJoiner path = new StringJoiner(File.pathSeparator);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Built.TARGET.resolve(folder), glob)) {
            files.forEach(file -> path.add(file.toString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        assertThat(path.length()).as("%s in %s", glob, folder).isPositive();
        return path.toString();
    }

    static void assertClean(Output output, String scenario) {
        assertThat(output.fact(scenario + ".complaints")).as("%s", output).isEqualTo(CLEAN);
    }
}
