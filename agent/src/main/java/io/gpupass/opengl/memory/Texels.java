package io.gpupass.opengl.memory;

/** How an internal format stores its texels: in blocks of so many bytes, which are single texels unless it is compressed. */
enum Texels {
    BYTES_1(1, 1, 1),
    BYTES_2(2, 1, 1),
    BYTES_3(3, 1, 1),
    BYTES_4(4, 1, 1),
    BYTES_6(6, 1, 1),
    BYTES_8(8, 1, 1),
    BYTES_12(12, 1, 1),
    BYTES_16(16, 1, 1),
    HALF_4X4(8, 4, 4),
    HALF_8X4(8, 8, 4),
    BLOCK_8X4(16, 8, 4),
    // The rest are ASTC's, in the order of its formats.
    BLOCK_4X4(16, 4, 4),
    BLOCK_5X4(16, 5, 4),
    BLOCK_5X5(16, 5, 5),
    BLOCK_6X5(16, 6, 5),
    BLOCK_6X6(16, 6, 6),
    BLOCK_8X5(16, 8, 5),
    BLOCK_8X6(16, 8, 6),
    BLOCK_8X8(16, 8, 8),
    BLOCK_10X5(16, 10, 5),
    BLOCK_10X6(16, 10, 6),
    BLOCK_10X8(16, 10, 8),
    BLOCK_10X10(16, 10, 10),
    BLOCK_12X10(16, 12, 10),
    BLOCK_12X12(16, 12, 12);

    static final Texels[] ALL = values();

    private static final int RGBA_ASTC_4X4 = 0x93B0;
    private static final int SRGB_ASTC_4X4 = 0x93D0;
    private static final int ASTC_SIZES = 14;
    private static final int FLOAT = 0x1406;
    private static final int HALF_FLOAT_OES = 0x8D61;

    private final int blockBytes;
    private final int blockWidth;
    private final int blockHeight;

    Texels(int blockBytes, int blockWidth, int blockHeight) {
        this.blockBytes = blockBytes;
        this.blockWidth = blockWidth;
        this.blockHeight = blockHeight;
    }

    long bytes(long width, long height) {
        return (width + blockWidth - 1) / blockWidth * ((height + blockHeight - 1) / blockHeight) * blockBytes;
    }

    /**
     * Takes a format that may have no size, such as {@code GL_RGBA}. It then has a byte for each component, unless the
     * host's pixels are packed into 16 bits, or are floats in OpenGL ES.
     */
    static Texels of(int format, int type, boolean es) {
        int components = switch (format) {
            case 1, 0x1903, 0x1906, 0x1909, 0x8049, 0x8C46 -> 1; // RED, ALPHA, LUMINANCE, INTENSITY, SLUMINANCE
            case 2, 0x8227, 0x190A, 0x8C44 -> 2; // RG, LUMINANCE_ALPHA, SLUMINANCE_ALPHA
            case 3, 0x1907, 0x8C40 -> 3; // RGB, SRGB
            case 4, 0x1908, 0x80E1, 0x8C42 -> 4; // RGBA, BGRA, SRGB_ALPHA
            default -> 0;
        };
        if (components == 0) {
            return sized(format);
        }
        int bytes = switch (type) {
            case 0x8033, 0x8034, 0x8363 -> 2; // UNSIGNED_SHORT_4_4_4_4, _5_5_5_1, _5_6_5
            case HALF_FLOAT_OES -> 2 * components;
            case FLOAT -> es ? 4 * components : components;
            default -> components;
        };
        int index = 0;
        while (ALL[index].blockBytes != bytes) {
            index++;
        }
        return ALL[index];
    }

    /** The numbers are the registry's. A test holds them to the names that LWJGL has for them. */
    @SuppressWarnings("EnumOrdinal")
    static Texels sized(int format) {
        int astc = format - (format < SRGB_ASTC_4X4 ? RGBA_ASTC_4X4 : SRGB_ASTC_4X4);
        if (astc >= 0 && astc < ASTC_SIZES) {
            return ALL[BLOCK_4X4.ordinal() + astc];
        }
        return switch (format) {
            case 0x1901, 0x2A10, 0x803B, 0x803C, 0x803F, 0x8040, 0x8043, 0x8044, 0x804A, 0x804B -> BYTES_1;
            case 0x8055, 0x8229, 0x8231, 0x8232, 0x8C47, 0x8D46, 0x8D47, 0x8D48, 0x8D7E, 0x8D7F -> BYTES_1;
            case 0x8D80, 0x8D90, 0x8D91, 0x8D92, 0x8F94, 0x8FBD, 0x9014, 0x9015, 0x9017 -> BYTES_1;
            case 0x803D, 0x803E, 0x8041, 0x8042, 0x8045, 0x8046, 0x804C, 0x804D, 0x804F, 0x8050, 0x8056 -> BYTES_2;
            case 0x8057, 0x81A5, 0x822A, 0x822B, 0x822D, 0x8233, 0x8234, 0x8237, 0x8238, 0x881C, 0x881D -> BYTES_2;
            case 0x881E, 0x8C45, 0x8D49, 0x8D62, 0x8D78, 0x8D79, 0x8D7A, 0x8D81, 0x8D8A, 0x8D8B, 0x8D8C -> BYTES_2;
            case 0x8D93, 0x8E2C, 0x8F95, 0x8F98, 0x8FBE, 0x9016, 0x9018, 0x9019, 0x901B -> BYTES_2;
            case 0x8047, 0x8051, 0x8C41, 0x8D7D, 0x8D8F, 0x8F96 -> BYTES_3;
            case 0x8053, 0x8054, 0x805A, 0x881B, 0x8D77, 0x8D89, 0x8F9A -> BYTES_6;
            case 0x805B, 0x8230, 0x823B, 0x823C, 0x8819, 0x881A, 0x8CAD -> BYTES_8;
            case 0x8D75, 0x8D76, 0x8D87, 0x8D88, 0x8DAC, 0x8F9B -> BYTES_8;
            case 0x8815, 0x8D71, 0x8D83 -> BYTES_12;
            case 0x8814, 0x8D70, 0x8D82 -> BYTES_16;
            // S3TC's DXT1, LATC1, RGTC1, ETC1, ETC2 without full alpha, EAC with one component, ATC, PVRTC with 4 bits.
            case 0x83A0, 0x83A1, 0x83F0, 0x83F1, 0x8C4C, 0x8C4D, 0x8C70, 0x8C71, 0x8DBB, 0x8DBC -> HALF_4X4;
            case 0x8D64, 0x9270, 0x9271 -> HALF_4X4;
            case 0x9274, 0x9275, 0x9276, 0x9277, 0x8C92, 0x8C00, 0x8C02, 0x8A55, 0x8A57, 0x9138 -> HALF_4X4;
            // DXT3, DXT5, LATC2, RGTC2, BPTC, EAC with two components, ETC2 and ATC with alpha.
            case 0x83A2, 0x83A3, 0x83A4, 0x83A5, 0x83F2, 0x83F3, 0x8C4E, 0x8C4F, 0x8C72, 0x8C73 -> BLOCK_4X4;
            case 0x8837, 0x8DBD, 0x8DBE -> BLOCK_4X4;
            case 0x8E8C, 0x8E8D, 0x8E8E, 0x8E8F, 0x9272, 0x9273, 0x9278, 0x9279, 0x8C93, 0x87EE -> BLOCK_4X4;
            case 0x8C01, 0x8C03, 0x8A54, 0x8A56, 0x9137 -> HALF_8X4; // PVRTC with 2 bits
            case 0x86B0, 0x86B1 -> BLOCK_8X4; // FXT1
            default -> BYTES_4;
        };
    }
}
