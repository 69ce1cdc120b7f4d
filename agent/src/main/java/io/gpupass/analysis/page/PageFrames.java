package io.gpupass.analysis.page;

import io.gpupass.analysis.read.FrameVisitor;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedHitch;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The frames that go into the page, packed as data.js reads them: numbers of seven bits a byte, lowest first. */
final class PageFrames implements FrameVisitor {
    /** These two limits keep the page to about 20 MB. Of a longer run it holds the worst of every few frames. */
    static final long MAX_PASSES = 1_250_000;

    static final long MAX_FRAMES = 100_000;

    final long stride;
    private final RecordedDevice device;
    private final Map<String, Integer> names = new LinkedHashMap<>();
    private final Bytes packed = new Bytes();
    private final Bytes passes = new Bytes();
    private @Nullable Frame worst;
    private long seen;

    PageFrames(RecordedDevice device) {
        this.device = device;
        stride = 1 + Math.max((device.passes() - 1) / MAX_PASSES, (device.frames() - 1) / MAX_FRAMES);
    }

    @Override
    public void frame(RecordedDevice source, Frame frame) {
        if (source.number() == device.number()) {
            worst = worst == null || weight(frame) > weight(worst) ? frame : worst;
            if (++seen % stride == 0) {
                packWorst();
            }
        }
    }

    private long weight(Frame frame) {
        return (device.hitch(frame.number()) != null ? Long.MAX_VALUE / 2 : 0)
                + Math.max(frame.host().wallNs(), frame.busyNs());
    }

    private void packWorst() {
        Frame frame = worst;
        worst = null;
        if (frame == null) {
            return;
        }
        packed.add(
                frame.number(),
                frame.host().wallNs(),
                frame.spanNs(),
                frame.busyNs(),
                frame.host().blockedNs(),
                frame.droppedPasses());
        RecordedHitch hitch = device.hitch(frame.number());
        if (hitch == null) {
            packed.add(0);
        } else {
            packed.add(1 + name(device.causeOf(hitch)), hitch.causeNs(), hitch.usualNs());
        }
        passes.reset();
        for (Pass pass : frame.passes()) {
            long shiftNs = device.calibrated()
                    ? 0
                    : RecordedRun.originNanos(frame, pass.queue())
                            - frame.host().submitNanos();
            passes.add(
                    name(device.text(pass.label())),
                    2L * pass.queue(),
                    shiftNs + pass.startNs(),
                    pass.durationNs(),
                    pass.durationNs() - pass.exclusiveNs());
            for (Pass.Part part : pass.parts()) {
                passes.add(
                        name(device.text(part.label())),
                        2L * pass.queue() + 1,
                        shiftNs + part.startNs(),
                        part.durationNs(),
                        0);
            }
        }
        packed.add(passes.size());
        packed.writeBytes(passes.toByteArray());
    }

    private long name(String text) {
        return names.computeIfAbsent(text, key -> names.size());
    }

    /** Call once the run has been played, and before {@link #names}. */
    String finish() {
        packWorst();
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    List<String> names() {
        return List.copyOf(names.keySet());
    }

    private static final class Bytes extends ByteArrayOutputStream {
        void add(long... values) {
            for (long value : values) {
                long rest = Math.max(0, value);
                for (; rest >= 0x80; rest >>= 7) {
                    write((int) (rest & 0x7F) | 0x80);
                }
                write((int) rest);
            }
        }
    }
}
