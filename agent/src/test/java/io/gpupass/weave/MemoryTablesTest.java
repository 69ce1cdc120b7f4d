package io.gpupass.weave;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.opengl.memory.GlMemoryTable;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Type;
import org.junit.jupiter.api.Test;
import org.lwjgl.opengl.GLCapabilities;

/** A row also stands for the aliases of extensions, so each of those must have the parameters that the row reads. */
class MemoryTablesTest {
    @Test
    void openGlsRowsReadOnlyNumbersAndArraysThatTheirMethodsHave() throws IOException, URISyntaxException {
        Map<String, byte[]> classes = new HashMap<>();
        try (ZipFile jar = new ZipFile(Path.of(GLCapabilities.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().matches("org/lwjgl/opengl/\\w+\\.class")) {
                    classes.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
                }
            }
        }
        assertThat(hooked(GlMemoryTable.ROWS, classes))
                .contains(
                        "nglBufferDataARB",
                        "glGenFramebuffersEXT",
                        "glTextureStorage2DEXT",
                        "glCopyMultiTexImage2DEXT");
    }

    private static Set<String> hooked(CallTable table, Map<String, byte[]> classes) {
        Set<String> names = new TreeSet<>();
        for (byte[] classFile : classes.values()) {
            for (String method : DriverCalls.in(new ClassReader(classFile), table)) {
                String name = method.substring(0, method.indexOf('('));
                Type[] parameters = Type.getArgumentTypes(method.substring(name.length()));
                for (Source source : table.hooked(name).sources()) {
                    if (source.kind() != Source.Kind.CONSTANT) {
                        assertThat(source.value()).as(method).isLessThan(parameters.length);
                        assertThat(parameters[Math.floorMod(source.value(), parameters.length)].getDescriptor())
                                .as(method)
                                .matches("I|J|\\[[SIJFD]");
                    }
                }
                names.add(name);
            }
        }
        return names;
    }
}
