import static org.lwjgl.util.shaderc.Shaderc.*;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A build step: compiles each GLSL file of the first folder into the second. */
final class CompileShaders {
    private static final Map<String, Integer> STAGES =
            Map.of("vert", shaderc_vertex_shader, "frag", shaderc_fragment_shader, "comp", shaderc_compute_shader);

    public static void main(String[] args) throws IOException {
        long compiler = shaderc_compiler_initialize();
        Path out = Files.createDirectories(Path.of(args[1]));
        try (Stream<Path> sources = Files.list(Path.of(args[0]))) {
            for (Path source : sources.toList()) {
                String name = source.getFileName().toString();
                int stage = STAGES.get(name.substring(name.lastIndexOf('.') + 1));
                long result = shaderc_compile_into_spv(compiler, Files.readString(source), stage, name, "main", 0);
                if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
                    throw new IOException(shaderc_result_get_error_message(result));
                }
                ByteBuffer code = shaderc_result_get_bytes(result);
                byte[] bytes = new byte[code.remaining()];
                code.get(bytes);
                Files.write(out.resolve(name + ".spv"), bytes);
            }
        }
    }
}
