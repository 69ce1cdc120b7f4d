package io.gpupass.vulkan.fake;

import io.gpupass.model.DeviceInfo;
import io.gpupass.options.Options;
import io.gpupass.vulkan.driver.DeviceTraits;
import io.gpupass.vulkan.driver.Driver;
import io.gpupass.vulkan.driver.QueueFamily;
import java.util.List;
import java.util.Map;

/** The simulated device and the agent's options. By default it has the three families of a desktop GPU. */
public final class Setup {
    public static final int GRAPHICS = 0;
    public static final int COMPUTE = 1;
    public static final int TRANSFER = 2;

    private List<QueueFamily> families = desktop(Long.SIZE);
    private String arguments = "";
    private double periodNs = 1;
    private boolean events = true;
    private boolean statistics = true;
    private boolean hostReset;
    private Driver driver = Driver.OTHER;
    private boolean deviceGroup;
    private boolean unseenSwapchains;
    private long firstTick = 1000;

    private String name = "Fake GPU";

    public Setup options(String value) {
        arguments = value;
        return this;
    }

    public Setup families(QueueFamily... value) {
        families = List.of(value);
        return this;
    }

    public Setup clock(int validBits, double newPeriodNs, long newFirstTick) {
        families = desktop(validBits);
        periodNs = newPeriodNs;
        firstTick = newFirstTick;
        return this;
    }

    public Setup events(boolean value) {
        events = value;
        return this;
    }

    public Setup hostReset(boolean value) {
        hostReset = value;
        return this;
    }

    /** With a reset from the host, any driver but {@code OTHER} has its results read directly. */
    public Setup driver(Driver value) {
        driver = value;
        return this;
    }

    public Setup lavapipe() {
        name = "llvmpipe";
        return this;
    }

    public Setup direct() {
        return hostReset(true).driver(Driver.NEVER_BLOCKS);
    }

    public Setup withoutStatisticsFeature() {
        statistics = false;
        return this;
    }

    public Setup deviceGroup() {
        deviceGroup = true;
        return this;
    }

    public Setup unseenSwapchains() {
        unseenSwapchains = true;
        return this;
    }

    long firstTick() {
        return firstTick;
    }

    public Options parsedOptions() {
        Options options = Options.parse(arguments, Map.of());
        if (!options.warnings().isEmpty()) {
            throw new IllegalArgumentException(options.warnings().toString());
        }
        return options;
    }

    DeviceTraits traits() {
        DeviceInfo info = new DeviceInfo(name, "", periodNs, false);
        boolean counts = statistics && parsedOptions().stats();
        return new DeviceTraits(
                info, families, driver, hostReset, unseenSwapchains, events, counts, false, deviceGroup);
    }

    private static List<QueueFamily> desktop(int validBits) {
        return List.of(
                new QueueFamily(GRAPHICS, true, true, validBits),
                new QueueFamily(COMPUTE, false, true, validBits),
                new QueueFamily(TRANSFER, false, false, validBits));
    }
}
