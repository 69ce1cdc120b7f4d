package io.gpupass.timing;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.stream.Marker;
import io.gpupass.stream.SubmitResult;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Submits have one pass each, whose name is a letter. */
class FrameCutterTest implements FrameCutter.Output {
    private final FrameCutter cutter = new FrameCutter(8, this);
    private final List<String> heard = new ArrayList<>();
    private long sequence;
    private long number;

    @Test
    void aFrameWaitsForAllOfItsSubmitsAndLetsLaterOnesPass() {
        SubmitResult blocked = next('a');
        submit("b");
        end();
        submit("c");
        end();
        assertThat(heard).containsExactly("2:c");

        cutter.add(blocked);
        assertThat(heard).containsExactly("2:c", "1:ab");
    }

    @Test
    void everyFrameThatAFullStreamHasTouchedIsDropped() {
        next('a');
        end();
        submit("b");
        number += 2;
        SubmitResult late = next('c');
        cutter.add(marker(Marker.Meaning.LOST));
        cutter.add(late);
        submit("d");
        end();
        submit("e");
        end();

        assertThat(heard).containsExactly("lost", "1:DROPPED", "2:DROPPED", "3:DROPPED", "4:DROPPED", "5:e");
    }

    @Test
    void framesThatWereLostAtTheVeryEndAreCounted() {
        submit("a");
        end();
        cutter.finish(3);

        assertThat(heard).containsExactly("1:a", "lost", "2:DROPPED", "3:DROPPED");
    }

    @Test
    void anEventThatCouldNotBeAddedDropsItsFrameAndNoOther() {
        submit("a");
        cutter.recoverFrom(next('b'));
        end();
        submit("c");
        end();

        assertThat(heard).containsExactly("1:DROPPED", "2:c");
    }

    @Test
    void whatNoFrameEndFollowsIsSetAside() {
        submit("ab");
        cutter.finish(0);

        assertThat(heard).containsExactly("aside a", "aside b");
    }

    @Test
    void aFrameThatNeverEndsKeepsOneCountForAllThatOverflows() {
        submit("a");
        for (int i = 0; i < 1_000; i++) {
            SubmitResult submit = next('b');
            submit.flags |= SubmitResult.OVERFLOW;
            cutter.add(submit);
        }
        cutter.finish(0);

        assertThat(heard).containsExactly("aside a", "aside  dropped=1000");
    }

    @Test
    void passesBeyondAFramesRoomAreCounted() {
        submit("abcdefghij");
        end();

        assertThat(heard).containsExactly("full with 10", "1:abcdefgh dropped=2");
    }

    @Test
    void aRendererThatIsAheadIsCutWhereItsFirstPassComesAgain() {
        submit("aabaabaab");
        for (int i = 0; i < 3; i++) {
            endOldest();
        }

        assertThat(heard).containsExactly("1:aab", "2:aab", "3:aab");
    }

    @Test
    void framesThatRepeatWithinThemselvesAreSoonCutWhole() {
        for (int i = 0; i < 20; i++) {
            submit("abab");
            endOldest();
        }

        assertThat(heard.subList(8, 20)).allMatch(frame -> frame.endsWith(":abab"));
    }

    private SubmitResult next(char name) {
        return Raw.read(++sequence).pass(name, 1, 2).submit;
    }

    private void submit(String names) {
        names.chars().forEach(name -> cutter.add(next((char) name)));
    }

    private void end() {
        number++;
        cutter.add(marker(Marker.Meaning.FRAME));
    }

    private void endOldest() {
        number++;
        cutter.add(marker(Marker.Meaning.OLDEST_FRAME));
    }

    private Marker marker(Marker.Meaning meaning) {
        Marker marker = new Marker();
        marker.meaning = meaning;
        marker.last = sequence;
        marker.number = number;
        return marker;
    }

    private static String text(List<SubmitResult> submits) {
        int dropped = submits.stream().mapToInt(submit -> submit.droppedPasses).sum();
        return submits.stream()
                        .flatMapToInt(submit ->
                                IntStream.range(0, submit.timed.size()).map(submit.timed::label))
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining())
                + (dropped > 0 ? " dropped=" + dropped : "");
    }

    @Override
    public void frame(RawFrame frame) {
        heard.add(frame.number() + ":" + (frame.fate() == RawFrame.Fate.READ ? text(frame.submits()) : frame.fate()));
    }

    @Override
    public void setAside(SubmitResult submit) {
        heard.add("aside " + text(List.of(submit)));
    }

    @Override
    public void frameWasFull(long passesAndParts) {
        heard.add("full with " + passesAndParts);
    }

    @Override
    public void eventsWereLost() {
        heard.add("lost");
    }
}
