package io.gpupass.opengl;

import static io.gpupass.weave.Source.ZERO;
import static io.gpupass.weave.Source.constant;
import static io.gpupass.weave.Source.parameter;

import io.gpupass.weave.CallTable;
import io.gpupass.weave.Source;
import java.util.List;

/** The table of the calls that are hooked only to be counted: binds of textures, and uploads. */
public final class CountedGlCalls extends CallTable {
    /** What a call counts as. Each comment lists the arguments that the hook is given. */
    public enum Counted {

        /** The texture's name, or zero for several. */
        BIND_TEXTURE,

        /** The size, and the address of the data. The address is zero if the call only allocates, or if it takes an array. */
        BYTES,

        /** Width, the address as above, height, depth, format and type. */
        PIXELS
    }

    /** Stands for the address in a call that always has data, if only at offset zero of a buffer. */
    private static final Source HAS_DATA = constant(1);

    static final CallTable ROWS = new CountedGlCalls();

    private CountedGlCalls() {
        super("ARB", "EXT");
        add(Counted.BIND_TEXTURE, "glBindTexture glBindTextureUnit glBindMultiTexture", parameter(Source.LAST));
        add(Counted.BIND_TEXTURE, "glBindTextures");
        addWide(Counted.BYTES, "glBufferSubData glNamedBufferSubData", parameter(2), HAS_DATA);
        for (String name : List.of("glBufferData", "glBufferStorage", "glNamedBufferData", "glNamedBufferStorage")) {
            addWide(Counted.BYTES, name, parameter(1));
            addWide(Counted.BYTES, "n" + name, parameter(1), parameter(2));
        }
        for (int dimensions = 1; dimensions <= 3; dimensions++) {
            for (String image : List.of("Image" + dimensions + "D", "SubImage" + dimensions + "D")) {
                upload("Tex" + image, 1, dimensions);
                upload("Texture" + image, 1, dimensions);
                // The forms of EXT_direct_state_access name both a texture and a target.
                upload("Texture" + image + "EXT", 2, dimensions);
                upload("MultiTex" + image + "EXT", 2, dimensions);
            }
        }
    }

    /**
     * The parameters are the texture and its level, an offset for each dimension or else an internal format, the sizes,
     * a border unless there are offsets, and then the format.
     */
    private void upload(String name, int level, int dimensions) {
        boolean partial = name.contains("Sub");
        int width = level + 1 + (partial ? dimensions : 1);
        int format = width + dimensions + (partial ? 0 : 1);
        Source height = dimensions > 1 ? parameter(width + 1) : constant(1);
        Source depth = dimensions > 2 ? parameter(width + 2) : constant(1);
        Source type = parameter(format + 1);
        for (String form : List.of("gl", "ngl")) {
            // Only the native form has an address. The hook gets the array of any other as its object.
            Source data = partial ? HAS_DATA : form.equals("ngl") ? parameter(Source.LAST) : ZERO;
            addWide(Counted.BYTES, form + "Compressed" + name, parameter(partial ? format + 1 : format), data);
            addWide(Counted.PIXELS, form + name, parameter(width), data, height, depth, parameter(format), type);
        }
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
