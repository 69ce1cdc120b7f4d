package io.gpupass.naming.sites;

import org.jspecify.annotations.Nullable;

/** The Vulkan objects that name or identify a pass. */
public enum ObjectType {
    BUFFER(9),
    IMAGE(10),
    IMAGE_VIEW(14),
    RENDER_PASS(18),
    PIPELINE(19),
    FRAMEBUFFER(24);

    private static final ObjectType[] ALL = values();

    /** The value is the same in {@code VkObjectType} and {@code VkDebugReportObjectTypeEXT}. */
    private final int code;

    ObjectType(int code) {
        this.code = code;
    }

    public static @Nullable ObjectType of(long code) {
        for (ObjectType type : ALL) {
            if (type.code == code) {
                return type;
            }
        }
        return null;
    }
}
