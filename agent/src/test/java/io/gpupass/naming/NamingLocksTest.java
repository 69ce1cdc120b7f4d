package io.gpupass.naming;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.SiteFinder;
import io.gpupass.naming.sites.Target;
import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** One thread's naming must not stall another thread of the host. */
class NamingLocksTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Rig rig = new Rig();

    @Test
    void noStackIsWalkedUnderALock() {
        List<MonitorInfo> held = new ArrayList<>();
        long[] self = {Thread.currentThread().getId()};
        rig.duringWalk = () -> held.addAll(List.of(ManagementFactory.getThreadMXBean()
                .getThreadInfo(self, true, false)[0]
                .getLockedMonitors()));
        long view = rig.view(64);

        rig.settle(new Rig.Pass("Stage.sky:1 Renderer.record:1", view));
        assertThat(rig.walks).isGreaterThan(3);
        assertThat(held).isEmpty();
    }

    @Test
    void aSubmitWaitsNeitherForARecordingThreadNorForTheTitles() {
        Target small = rig.target(rig.view(32));
        Target large = rig.target(rig.view(64));
        rig.frame(new Rig.Pass("Stage.sky:1", rig.view(8)));
        SiteFinder finder = new SiteFinder(rig.sites);
        Site site = finder.find(small, rig.labels.root());
        finder.endBuffer(false);
        Object titles = assertThat(rig.names).extracting("titles").isNotNull().actual();

        // These are the locks of a recording thread that adds a site, and of a thread that works out the titles.
        synchronized (rig.sites) {
            synchronized (titles) {
                CompletableFuture<List<Integer>> submit = CompletableFuture.supplyAsync(() -> List.of(
                        rig.names.ofPass(rig.labels.root(), small, site, 2),
                        rig.names.ofPass(rig.labels.root(), large, site, 2)));
                assertThat(submit).succeedsWithin(PATIENCE).isEqualTo(List.of(3, 4));
            }
        }
    }
}
