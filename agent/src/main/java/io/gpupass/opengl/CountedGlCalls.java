package io.gpupass.opengl;

import static io.gpupass.weave.Source.ZERO;
import static io.gpupass.weave.Source.constant;
import static io.gpupass.weave.Source.parameter;

import io.gpupass.weave.CallTable;
import io.gpupass.weave.Source;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The table of the calls that are hooked only to be counted: binds of programs and textures, and uploads. */
public final class CountedGlCalls implements CallTable {
    public static final int BIND_PROGRAM = 0;
    public static final int BIND_TEXTURE = 1;

    /** The size, and the address of the data. The address is zero if the call only allocates, or if it takes an array. */
    public static final int BYTES = 2;

    /** Width, the address as above, height, depth, format and type. */
    public static final int PIXELS = 3;

    private static final Pattern VENDOR = Pattern.compile("(ARB|EXT|OES)$");
    private static final Pattern BUFFER = Pattern.compile("n?gl(?:Named)?Buffer(Data|Storage|SubData)");
    private static final Pattern IMAGE = Pattern.compile("n?gl(Compressed)?(Tex|Texture|MultiTex)(Sub)?Image([123])D");

    /** Stands for the address in a call that always has data, if only at offset zero of a buffer. */
    private static final Source HAS_DATA = constant(1);

    private final CallTable wing = new GlCallTable();

    @Override
    public @Nullable Hooked hooked(String method) {
        String name = VENDOR.matcher(method).replaceFirst("");
        Matcher buffer = BUFFER.matcher(name);
        Matcher image = IMAGE.matcher(name);
        if (buffer.matches()) {
            return buffer.group(1).equals("SubData")
                    ? Hooked.wide(BYTES, parameter(2), HAS_DATA)
                    : Hooked.wide(BYTES, parameter(1), address(method, 2));
        }
        if (image.matches()) {
            return upload(method, image);
        }
        return switch (name.startsWith("ngl") ? name.substring(1) : name) {
            case "glUseProgram", "glUseProgramObject", "glBindProgramPipeline" -> bind(BIND_PROGRAM, ZERO);
            case "glBindTexture", "glBindTextureUnit", "glBindMultiTexture" ->
                bind(BIND_TEXTURE, parameter(Source.LAST));
            case "glBindTextures" -> bind(BIND_TEXTURE, ZERO);
            default -> null;
        };
    }

    @Override
    public boolean needsAfter(int call) {
        return false;
    }

    @Override
    public @Nullable String functionField(String method) {
        return wing.functionField(method);
    }

    private static Hooked bind(int call, Source name) {
        return new Hooked(call, false, List.of(name, ZERO, ZERO));
    }

    /**
     * The parameters are the texture and its level, an offset for each dimension or else an internal format, the sizes,
     * a border unless there are offsets, and then the format.
     */
    private static Hooked upload(String method, Matcher image) {
        boolean partial = image.group(3) != null;
        int dimensions = Integer.parseInt(image.group(4));
        // The forms of EXT_direct_state_access name both a texture and a target.
        int level = !image.group(2).equals("Tex") && method.endsWith("EXT") ? 2 : 1;
        int width = level + 1 + (partial ? dimensions : 1);
        int format = width + dimensions + (partial ? 0 : 1);
        Source data = partial ? HAS_DATA : address(method, Source.LAST);
        if (image.group(1) != null) {
            return Hooked.wide(BYTES, parameter(partial ? format + 1 : format), data);
        }
        return Hooked.wide(
                PIXELS,
                parameter(width),
                data,
                dimensions > 1 ? parameter(width + 1) : constant(1),
                dimensions > 2 ? parameter(width + 2) : constant(1),
                parameter(format),
                parameter(format + 1));
    }

    /** Only the native form has an address. The hook gets the array of any other as its object. */
    private static Source address(String method, int index) {
        return method.startsWith("n") ? parameter(index) : ZERO;
    }

    /** Returns the size of a pixel that the host gives in this format and type. */
    public static int pixelBytes(int format, int type) {
        int components = switch (format) {
            case 0x8227, 0x8228, 0x190A -> 2; // RG, RG_INTEGER, LUMINANCE_ALPHA
            case 0x1907, 0x80E0, 0x8D98, 0x8D9A -> 3; // RGB, BGR and their INTEGER forms
            case 0x1908, 0x80E1, 0x8D99, 0x8D9B, 0x8000 -> 4; // RGBA, BGRA, their INTEGER forms, ABGR
            default -> 1;
        };
        return switch (type) {
            case 0x1400, 0x1401 -> components; // BYTE, UNSIGNED_BYTE
            case 0x1402, 0x1403, 0x140B -> 2 * components; // SHORT, UNSIGNED_SHORT, HALF_FLOAT
            case 0x1404, 0x1405, 0x1406 -> 4 * components; // INT, UNSIGNED_INT, FLOAT
            case 0x8032, 0x8362 -> 1; // The types that pack a pixel into an UNSIGNED_BYTE
            case 0x8033, 0x8034, 0x8363, 0x8364, 0x8365, 0x8366 -> 2; // or into an UNSIGNED_SHORT
            case 0x8DAD -> 8; // FLOAT_32_UNSIGNED_INT_24_8_REV
            default -> 4;
        };
    }
}
