package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.probe.Facts;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules for writing into someone else's context. */
@Alone
class GlMannersIT {
    private static final int SLOTS = 4;
    private static final Map<String, Integer> ONE_PASS = Map.of("pass", 1);

    private static Output timed;

    @BeforeAll
    static void run() {
        timed = GlForks.host(GlManners.class).run();
    }

    @Test
    void theProgramSeesWhatItSeesWithoutTheAgent() {
        Output plain = GlForks.host(GlManners.class).withoutAgent().run();

        assertThat(facts(timed)).containsExactlyElementsOf(facts(plain));
        assertThat(timed.fact("lists.picture")).isNotEqualTo(timed.fact("threads.picture"));
    }

    @Test
    void theChecksNoticeWhatTheAgentMustNotDo() {
        assertThat(timed.fact("control.complaints")).isEqualTo("1 messages, error 1282");
        assertThat(timed.fact("control.state")).isEqualTo("true [1, 1, 3, 4]");
        assertThat(timed.fact("control.broken"))
                .isEqualTo("[called a context that was not current, stamped into a list, took the error, waited]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"elapsed", "queryBuffer", "narrow", "addresses"})
    void everyFrameIsTimed(String scenario) {
        GlForks.assertClean(timed, scenario);
        timed.totals(scenario).assertExactly(FRAMES, ONE_PASS);
    }

    @Test
    void aPassLiesWithinTheProgramsOwnTimestamps() {
        GlForks.assertClean(timed, "threads");
        // The context is left in the middle of the group, which ends a pass.
        assertThat(timed.totals("threads")
                        .assertExactly(FRAMES, Map.of("pass", 2))
                        .entry("pass")
                        .totalMs())
                .isPositive()
                .isLessThanOrEqualTo(Double.parseDouble(timed.fact("agent.threadsOwnMs")));
    }

    @Test
    void aTickFromAnEarlierFrameIsNotBelieved() {
        timed.totals("stuck").assertExactly(1, ONE_PASS, 0, FRAMES - 1);
    }

    @Test
    void aBusyGpuCostsFramesButNoWait() {
        assertThat(timed.fact("busy.broken")).isEqualTo("[]");
        assertThat(timed.fact("agent.polls")).isEqualTo(String.valueOf(FRAMES));
        timed.totals("busy").assertExactly(SLOTS, ONE_PASS, 0, FRAMES - SLOTS);
    }

    @Test
    void framesThatCanNeverBeReadAreCounted() {
        timed.totals("unread").assertExactly(FRAMES - 2, ONE_PASS, 0, 2);
        assertThat(timed.messages("only while their context is current")).hasSize(1);
    }

    @Test
    void thePendingErrorStaysTheProgramsOwn() {
        assertThat(timed.fact("error.complaints")).isEqualTo("1 messages, error 1280");
        timed.totals("error").assertExactly(FRAMES, ONE_PASS);
    }

    @Test
    void theQueryBufferKeepsItsBindingAndContents() {
        assertThat(timed.fact("queryBuffer.state")).isEqualTo("true [1, 2, 3, 4]");
    }

    @Test
    void eachContextHasItsOwnQueries() {
        GlForks.assertClean(timed, "twoContexts");
        GlForks.assertClean(timed, "second");
        // The second window's last pass follows the last frame.
        assertThat(timed.totals("twoContexts").passes())
                .isEqualTo(Map.of("first", (long) FRAMES, "second", FRAMES - 1L));
    }

    @Test
    void aNameThatTheProgramChoosesIsGivenUp() {
        GlForks.assertClean(timed, "chosenNames");
        Report report = timed.totals("chosenNames");

        assertThat(report.droppedPasses()).isOne();
        assertThat(report.passes()).isEqualTo(Map.of("pass", 2 + 2L * (FRAMES - 2) - 1));
        assertThat(timed.messages("chose a query name")).hasSize(1);
    }

    @Test
    void noQueryStandsInABeginOrAList() {
        GlForks.assertClean(timed, "lists");
        assertThat(timed.fact("lists.broken")).isEqualTo("[]");
        timed.totals("lists").assertExactly(FRAMES, Map.of("pass", 2));
    }

    @Test
    void aCounterWithoutBitsIsLeftAlone() {
        assertThat(timed.messages("timer queries have no bits")).hasSize(1);
        assertThat(timed.totals("noBits").frames()).isZero();
    }

    private static List<String> facts(Output output) {
        return output.stdout()
                .lines()
                .filter(line -> line.startsWith(Facts.PREFIX) && !line.startsWith(Facts.PREFIX + "agent."))
                .toList();
    }
}
