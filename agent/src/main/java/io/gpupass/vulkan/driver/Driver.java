package io.gpupass.vulkan.driver;

/**
 * What the agent must know of a Vulkan driver and cannot ask it. The facts are from each driver's source or measured.
 */
public enum Driver {
    /** Reading a query's result takes no lock that the GPU's work could hold, so it never blocks. */
    NEVER_BLOCKS,

    /** It never blocks either, but has limits of its own on pools, periods and what can be timed apart. */
    MOLTEN_VK,

    /** Within a render pass, all timestamps of one stage and pool get the value of the first. */
    KOSMIC_KRISP,

    /** A read may block, as on lavapipe, which waits for the whole device even without the wait flag. */
    OTHER;

    private static final int MOLTEN_VK_POOL_QUERIES = 4096;

    private static final int AMD_PROPRIETARY = 1;
    private static final int AMD_OPEN_SOURCE = 2;
    private static final int MESA_RADV = 3;
    private static final int NVIDIA_PROPRIETARY = 4;
    private static final int INTEL_OPEN_SOURCE_MESA = 6;
    private static final int MOLTENVK = 14;
    private static final int MESA_TURNIP = 18;
    private static final int MESA_NVK = 24;
    private static final int MESA_KOSMICKRISP = 28;

    /** True if a query's result may be read while the GPU works, without the risk of a wait. */
    boolean neverBlocks() {
        return this == NEVER_BLOCKS || this == MOLTEN_VK;
    }

    /** False if a timestamp inside a render pass does not mark the place where it stands. */
    public boolean stampsInPasses() {
        return this != MOLTEN_VK && this != KOSMIC_KRISP;
    }

    /**
     * False if a timestamp is taken only when a Metal encoder ends. A render pass is one encoder, and so are
     * consecutive dispatches or consecutive transfers, so nothing inside those can be timed by itself.
     */
    public boolean stampsAtOnce() {
        return this != MOLTEN_VK;
    }

    /** MoltenVK emulates a larger pool of timestamps, and then gives the values of its previous use. */
    public int maxPoolQueries() {
        return this == MOLTEN_VK ? MOLTEN_VK_POOL_QUERIES : Integer.MAX_VALUE;
    }

    /** From a {@code VkDriverId}, or from zero where the device does not tell. */
    public static Driver of(int driverId) {
        return switch (driverId) {
            // Both of AMD's drivers are built on XGL and PAL, which read queries from memory that stays mapped.
            case AMD_PROPRIETARY,
                    AMD_OPEN_SOURCE,
                    MESA_RADV,
                    NVIDIA_PROPRIETARY,
                    INTEL_OPEN_SOURCE_MESA,
                    MESA_TURNIP,
                    MESA_NVK -> NEVER_BLOCKS;
            case MOLTENVK -> MOLTEN_VK;
            case MESA_KOSMICKRISP -> KOSMIC_KRISP;
            default -> OTHER;
        };
    }
}
