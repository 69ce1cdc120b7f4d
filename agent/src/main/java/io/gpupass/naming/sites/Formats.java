package io.gpupass.naming.sites;

/** Short names for the formats that passes commonly draw into. */
final class Formats {
    private Formats() {}

    static String name(int format) {
        return switch (format) {
            case 0 -> "";
            case 9 -> "R8_UNORM";
            case 13 -> "R8_UINT";
            case 16 -> "R8G8_UNORM";
            case 37 -> "R8G8B8A8_UNORM";
            case 38 -> "R8G8B8A8_SNORM";
            case 41 -> "R8G8B8A8_UINT";
            case 43 -> "R8G8B8A8_SRGB";
            case 44 -> "B8G8R8A8_UNORM";
            case 50 -> "B8G8R8A8_SRGB";
            case 58 -> "A2R10G10B10_UNORM";
            case 64 -> "A2B10G10R10_UNORM";
            case 70 -> "R16_UNORM";
            case 76 -> "R16_SFLOAT";
            case 77 -> "R16G16_UNORM";
            case 83 -> "R16G16_SFLOAT";
            case 91 -> "R16G16B16A16_UNORM";
            case 97 -> "R16G16B16A16_SFLOAT";
            case 98 -> "R32_UINT";
            case 100 -> "R32_SFLOAT";
            case 103 -> "R32G32_SFLOAT";
            case 109 -> "R32G32B32A32_SFLOAT";
            case 122 -> "B10G11R11_UFLOAT";
            case 124 -> "D16_UNORM";
            case 125 -> "X8_D24_UNORM";
            case 126 -> "D32_SFLOAT";
            case 129 -> "D24_UNORM_S8_UINT";
            case 130 -> "D32_SFLOAT_S8_UINT";
            default -> "format " + format;
        };
    }
}
