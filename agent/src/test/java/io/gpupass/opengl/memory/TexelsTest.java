package io.gpupass.opengl.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;

/** Holds the numbers of the formats to the names that LWJGL has for them, which say their sizes. */
class TexelsTest {
    private static final Pattern SIZED = Pattern.compile(
            "GL_S?(R|RG|RGB|RGBA|ALPHA|LUMINANCE|INTENSITY)(8|16|32)(?:_ALPHA(8|16|32))?(?:F|I|UI|_SNORM)?(?:_ARB|_EXT)?");
    private static final Pattern ASTC = Pattern.compile("GL_COMPRESSED_.*_ASTC_(\\d+)x(\\d+)_KHR");
    private static final Pattern BLOCKS = Pattern.compile("GL_COMPRESSED_.*(DXT|RGTC|LATC|BPTC|ETC2|EAC).*");
    private static final Pattern HALF_BLOCKS = Pattern.compile(".*(DXT1|RGTC1|LATC1|R11_EAC|ETC2$).*");

    @Test
    void eachFormatHasTheSizeThatItsNameSays() throws ReflectiveOperationException {
        Map<String, Long> expected = new TreeMap<>();
        Map<String, Long> computed = new TreeMap<>();
        for (String type : List.of(
                "GL46",
                "ARBTextureFloat",
                "EXTTextureInteger",
                "EXTTextureSnorm",
                "EXTTextureSRGB",
                "EXTTextureCompressionS3TC",
                "EXTTextureCompressionLATC",
                "KHRTextureCompressionASTCLDR")) {
            for (Field field : Class.forName(
                            "org.lwjgl.opengl." + type, false, getClass().getClassLoader())
                    .getFields()) {
                long bytes = bytesOf120Square(field.getName());
                if (bytes > 0) {
                    expected.put(field.getName(), bytes);
                    computed.put(field.getName(), Texels.sized(valueOf(field)).bytes(120, 120));
                }
            }
        }
        assertThat(computed).hasSizeGreaterThan(150).isEqualTo(expected);
    }

    /** Returns zero for a name that is no format. Every block's sides divide 120. */
    private static long bytesOf120Square(String name) {
        Matcher sized = SIZED.matcher(name);
        Matcher astc = ASTC.matcher(name);
        if (sized.matches()) {
            int components = sized.group(1).startsWith("R") ? sized.group(1).length() : 1;
            int alphaBits = sized.group(3) == null ? 0 : Integer.parseInt(sized.group(3));
            return 120L * 120 * (components * Integer.parseInt(sized.group(2)) + alphaBits) / 8;
        }
        if (astc.matches()) {
            return 120L * 120 * 16 / Integer.parseInt(astc.group(1)) / Integer.parseInt(astc.group(2));
        }
        return !BLOCKS.matcher(name).matches()
                ? 0
                : 30 * 30 * (HALF_BLOCKS.matcher(name).matches() ? 8 : 16);
    }

    /** Reads the class file, because the class's initializer would load the OpenGL library. */
    private static int valueOf(Field field) {
        int[] value = new int[1];
        try (InputStream in = field.getDeclaringClass()
                .getResourceAsStream(field.getDeclaringClass().getSimpleName() + ".class")) {
            new ClassReader(in.readAllBytes())
                    .accept(
                            new ClassVisitor(Opcodes.ASM9) {
                                @Override
                                public FieldVisitor visitField(
                                        int access, String name, String type, String signature, Object constant) {
                                    value[0] = name.equals(field.getName()) ? (Integer) constant : value[0];
                                    return null;
                                }
                            },
                            ClassReader.SKIP_CODE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return value[0];
    }
}
