package io.gpupass.lwjgl;

import static org.lwjgl.system.MemoryUtil.memPutInt;
import static org.lwjgl.system.MemoryUtil.memPutLong;

import io.gpupass.capture.DeviceTraits;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.EXTCalibratedTimestamps;
import org.lwjgl.vulkan.KHRPortabilitySubset;
import org.lwjgl.vulkan.VK11;

/** A copy of the host's {@code VkDeviceCreateInfo} with what the agent adds. The host's structs are only read. */
final class DeviceRequest implements AutoCloseable {
    static final String PORTABILITY_SUBSET = KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;

    private static final String CALIBRATED = EXTCalibratedTimestamps.VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME;
    private static final int STATISTICS = Layout.PHYSICAL_DEVICE_FEATURES__PIPELINE_STATISTICS_QUERY;

    private final Arena arena = new Arena();
    private final Hardware hardware;
    private final long original;
    private final long copy;
    private final List<String> extensions = new ArrayList<>();
    private final boolean wantsStatistics;
    private boolean addedCalibration;
    private boolean addedStatistics;

    DeviceRequest(Hardware hardware, long original, boolean wantsStatistics) {
        this.hardware = hardware;
        this.original = original;
        this.wantsStatistics = wantsStatistics;
        copy = arena.copy(original, Layout.DEVICE_CREATE_INFO__SIZEOF);
        try {
            addWhatIsWanted();
        } catch (RuntimeException | Error e) {
            arena.close();
            throw e;
        }
    }

    private void addWhatIsWanted() {
        int count = Native.intAt(original, Layout.DEVICE_CREATE_INFO__ENABLED_EXTENSION_COUNT);
        long names = Native.longAt(original, Layout.DEVICE_CREATE_INFO__PP_ENABLED_EXTENSION_NAMES);
        for (int i = 0; names != 0 && i < count; i++) {
            extensions.add(Native.TEXT.decode(Native.element(names, i)));
        }
        if (extensions.size() == count && !extensions.contains(CALIBRATED) && hardware.canCalibrate()) {
            addCalibration(names, count);
        }
        if (wantsStatistics && !hostEnablesStatistics() && hardware.hasStatistics()) {
            addedStatistics = addStatistics();
        }
    }

    long address() {
        return copy;
    }

    boolean isChanged() {
        return addedCalibration || addedStatistics;
    }

    /** Takes the additions back, and returns the host's own request. */
    long withdraw() {
        addedCalibration = false;
        addedStatistics = false;
        return original;
    }

    DeviceTraits traits() {
        long portability = Native.chained(
                original, KHRPortabilitySubset.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR);
        long group = Native.chained(original, VK11.VK_STRUCTURE_TYPE_DEVICE_GROUP_DEVICE_CREATE_INFO);
        return new DeviceTraits(
                hardware.info(addedCalibration || (extensions.contains(CALIBRATED) && hardware.canCalibrate())),
                hardware.families(),
                false,
                !extensions.contains(PORTABILITY_SUBSET)
                        || Native.intAt(portability, Layout.PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR__EVENTS)
                                != 0,
                wantsStatistics && (addedStatistics || hostEnablesStatistics()),
                extensions.contains("VK_EXT_mesh_shader") || extensions.contains("VK_NV_mesh_shader"),
                Native.intAt(group, Layout.DEVICE_GROUP_DEVICE_CREATE_INFO__PHYSICAL_DEVICE_COUNT) > 1);
    }

    @Override
    public void close() {
        arena.close();
    }

    private void addCalibration(long names, int count) {
        long more = arena.allocate((count + 1L) * Long.BYTES);
        for (int i = 0; i < count; i++) {
            memPutLong(more + (long) i * Long.BYTES, Native.element(names, i));
        }
        memPutLong(more + (long) count * Long.BYTES, arena.ascii(CALIBRATED));
        memPutInt(copy + Layout.DEVICE_CREATE_INFO__ENABLED_EXTENSION_COUNT, count + 1);
        memPutLong(copy + Layout.DEVICE_CREATE_INFO__PP_ENABLED_EXTENSION_NAMES, more);
        addedCalibration = true;
    }

    private long features2() {
        return Native.chained(original, VK11.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    }

    private long hostFeatures() {
        long features2 = features2();
        return features2 != 0
                ? features2 + Layout.PHYSICAL_DEVICE_FEATURES_2__FEATURES
                : Native.longAt(original, Layout.DEVICE_CREATE_INFO__P_ENABLED_FEATURES);
    }

    private boolean hostEnablesStatistics() {
        return Native.intAt(hostFeatures(), STATISTICS) != 0;
    }

    /** Features go where the host has them: both ways at once are forbidden (00373). */
    private boolean addStatistics() {
        long features2 = features2();
        if (features2 == 0) {
            long features = arena.allocate(Layout.PHYSICAL_DEVICE_FEATURES__SIZEOF);
            if (hostFeatures() != 0) {
                MemoryUtil.memCopy(hostFeatures(), features, Layout.PHYSICAL_DEVICE_FEATURES__SIZEOF);
            }
            memPutInt(features + STATISTICS, 1);
            memPutLong(copy + Layout.DEVICE_CREATE_INFO__P_ENABLED_FEATURES, features);
            return true;
        }
        // To put another struct in its place, every link before it is copied too. Each copy keeps its pNext.
        long last = copy;
        for (long link = Native.next(original); link != features2; link = Native.next(link)) {
            int size = StructSizes.of(Native.intAt(link, 0), extensions);
            if (size == 0) {
                return false;
            }
            last = append(last, arena.copy(link, size));
        }
        last = append(last, arena.copy(features2, Layout.PHYSICAL_DEVICE_FEATURES_2__SIZEOF));
        memPutInt(last + Layout.PHYSICAL_DEVICE_FEATURES_2__FEATURES + STATISTICS, 1);
        return true;
    }

    private static long append(long last, long link) {
        memPutLong(last + Layout.BASE_IN_STRUCTURE__P_NEXT, link);
        return link;
    }
}
