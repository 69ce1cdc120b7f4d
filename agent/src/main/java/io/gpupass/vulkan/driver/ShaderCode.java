package io.gpupass.vulkan.driver;

import io.gpupass.support.LongMap;
import io.gpupass.support.NameText;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * What is kept of some shaders. Nothing in it depends on a handle or an address, so it is the same in every run.
 *
 * @param file the source file that the SPIR-V names, without its folder, or an empty text
 * @param shadesPixels whether {@code file} is that of a fragment shader, which says most about a material
 */
public record ShaderCode(long hash, String file, boolean shadesPixels) {
    public static final ShaderCode NONE = new ShaderCode(0, "", false);

    private static final int MAGIC = 0x07230203;
    private static final int HEADER_BYTES = 20;
    private static final int OP_SOURCE = 3;
    private static final int OP_STRING = 7;
    private static final int OP_FUNCTION = 54;
    private static final int FRAGMENT_STAGE = 0x10;

    /** The code may be SPIR-V in the buffer's byte order, or any other bytes. */
    public static ShaderCode of(ByteBuffer code) {
        String file = code.limit() >= HEADER_BYTES && code.getInt(0) == MAGIC ? sourceFile(code) : "";
        CRC32 crc = new CRC32();
        crc.update(code);
        return new ShaderCode(crc.getValue(), file, false);
    }

    public ShaderCode inStage(int stageBit) {
        return new ShaderCode(LongMap.mix(hash, stageBit), file, stageBit == FRAGMENT_STAGE && !file.isEmpty());
    }

    /** Returns the code of a variant, such as another entry point or another value of a constant. */
    public ShaderCode varied(long by) {
        return new ShaderCode(LongMap.mix(hash, by), file, shadesPixels);
    }

    /** Joins the stages of a pipeline. Their order does not change the hash. */
    public ShaderCode and(ShaderCode other) {
        ShaderCode named = other.shadesPixels || file.isEmpty() ? other : this;
        return new ShaderCode(hash + other.hash, named.file, named.shadesPixels);
    }

    /** An instruction's first word holds its length and its opcode. A string comes before the source that names it. */
    private static String sourceFile(ByteBuffer code) {
        Map<Integer, ByteBuffer> strings = new HashMap<>();
        for (int at = HEADER_BYTES; at + Integer.BYTES <= code.limit(); ) {
            int opcode = code.getInt(at) & 0xFFFF;
            int bytes = (code.getInt(at) >>> 16) * Integer.BYTES;
            if (bytes == 0 || bytes > code.limit() - at || opcode == OP_FUNCTION) {
                break;
            }
            if (opcode == OP_STRING && bytes > 8) {
                strings.put(code.getInt(at + 4), code.slice(at + 8, bytes - 8));
            }
            ByteBuffer path = opcode == OP_SOURCE && bytes >= 16 ? strings.get(code.getInt(at + 12)) : null;
            if (path != null) {
                return fileName(StandardCharsets.UTF_8.decode(path).toString());
            }
            at += bytes;
        }
        return "";
    }

    private static String fileName(String padded) {
        int end = padded.indexOf(0);
        String path = end < 0 ? padded : padded.substring(0, end);
        return NameText.oneLine(path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1));
    }
}
