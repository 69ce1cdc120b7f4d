package io.gpupass.vulkan;

/**
 * Plans what one queue's submit adds to the host's batches, and makes it count once the submit has succeeded.
 *
 * <p>A copy stands at the end of a batch, where no pass can be suspended (06015), and before any semaphore is
 * signalled. So whatever tells the host that a recording may move to another queue comes after our copy of it.
 */
final class Planner {
    final QueueState lane;

    private final DeviceContext device;
    private final HostBuffers buffers;
    private final Frames frames;
    private final FrameEnds ends;
    private final Copies copies;
    private final StatusNotes progress;
    private final Replay replay;
    private final Survey survey;

    Planner(
            QueueState lane,
            DeviceContext device,
            HostBuffers buffers,
            Frames frames,
            FrameEnds ends,
            Copies copies,
            StatusNotes progress) {
        this.lane = lane;
        this.device = device;
        this.buffers = buffers;
        this.frames = frames;
        this.ends = ends;
        this.copies = copies;
        this.progress = progress;
        replay = new Replay(device, lane);
        survey = new Survey(device, buffers, progress);
    }

    void plan(Submission submission, long nowNanos) {
        lane.stretchCount = 0;
        lane.planned.clear();
        lane.submitNanos = nowNanos;
        lane.regionsBeforeSubmit.copyFrom(lane.bufferRegions);
        QueueFamily family = lane.family != null ? lane.family : survey.learnFamily(lane, submission);
        boolean skips = device.health.isPaused() || ends.isUndecided(nowNanos);
        boolean makesFrame = false;
        int batches = submission.batches();
        for (int from = 0, batch = 0; batch < batches; batch++) {
            boolean marked = ends.endsAt(submission.mark(batch));
            boolean last = batch == batches - 1;
            if (!marked && !last && !submission.signals(batch)) {
                continue;
            }
            boolean timed = family != null && family.isTimed();
            if (family != null && timed) {
                survey.take(submission, from, batch, family);
                if (survey.hasWork && lane.stretchCount == 0) {
                    progress.loading(frames.setAsideLoading(nowNanos));
                }
            }
            BatchGroup stretch = lane.addStretch(frames.open());
            stretch.frame.holds++;
            lane.serial++;
            if (family != null && timed) {
                plan(stretch, submission, from, batch, family, skips);
            }
            makesFrame |= stretch.makesFrame;
            stretch.frame.hasWork |= stretch.makesFrame;
            stretch.endsFrame = marked || (last && makesFrame && ends.endsAtSubmit());
            if (stretch.endsFrame) {
                frames.detach();
            }
            from = batch + 1;
        }
    }

    void commit(long nowNanos, FrameClock clock) {
        for (int i = 0; i < lane.stretchCount; i++) {
            BatchGroup stretch = lane.stretches.get(i);
            PendingFrame frame = stretch.frame;
            // Another queue's submit may have begun later and returned sooner.
            if (stretch.passes > 0 && (frame.passes == 0 || lane.submitNanos - frame.raw.submitNanos < 0)) {
                frame.raw.submitNanos = lane.submitNanos;
            }
            if (stretch.makesFrame) {
                progress.passesSubmitted(nowNanos);
                clock.start(lane.submitNanos);
            }
            frame.passes += stretch.passes;
            frame.raw.droppedPasses += stretch.dropped;
            frame.causes.addAll(stretch.causes);
            if (stretch.copy != null) {
                frame.holds++;
                copies.submitted(lane, stretch.copy);
            }
            if (stretch.endsFrame) {
                progress.frameEnded(frame, ends);
                frames.end(frame, nowNanos);
            }
            frames.release(frame);
        }
        lane.stretchCount = 0;
    }

    /** A submit that fails has had no effect on the device, and has none here. */
    void rollBack(long nowNanos) {
        for (int i = lane.stretchCount - 1; i >= 0; i--) {
            BatchGroup stretch = lane.stretches.get(i);
            if (stretch.copy != null) {
                stretch.frame.reserved -= stretch.copy.rowCount();
                stretch.copy.addReaders(-1);
                copies.giveBack(lane, stretch.copy);
            }
            frames.release(stretch.frame);
            if (stretch.endsFrame) {
                frames.putBack(stretch.frame, nowNanos);
            }
            // The frame is named afresh, or the second try would make a "#2" of each pass.
            stretch.frame.serial = frames.newSerial();
        }
        for (Recording recording : lane.planned) {
            recording.submits--;
        }
        lane.serial -= lane.stretchCount;
        lane.stretchCount = 0;
        lane.bufferRegions.copyFrom(lane.regionsBeforeSubmit);
    }

    private void plan(BatchGroup stretch, Submission submission, int from, int to, QueueFamily family, boolean skips) {
        PendingFrame frame = stretch.frame;
        frame.skipped |= skips && survey.passes > 0;
        Copy copy = null;
        if (survey.lastStampedBatch >= 0 && frames.claimSlot() && frame.reserved < device.maxEntries) {
            if (submission.canAppend(survey.lastStampedBatch)) {
                copy = copies.acquire(lane, family);
            } else {
                device.health.say(Cause.DEVICE_MASKS);
            }
        }
        replay.begin(stretch, copy);
        for (int batch = from; batch <= to; batch++) {
            for (int i = 0, count = submission.buffers(batch); i < count; i++) {
                replay(submission.buffer(batch, i), stretch);
            }
        }
        replay.end();
        if (copy != null) {
            attach(copy, stretch, submission);
        }
    }

    private void replay(long handle, BatchGroup stretch) {
        TrackedBuffer buffer = buffers.get(handle);
        Recording recording = buffer == null ? null : buffer.finished();
        if (recording != null) {
            replay.run(recording);
            return;
        }
        replay.unknownBuffer();
        if (buffer == null && buffers.hasOverflowed()) {
            stretch.passes++;
            replay.drop(1, Cause.BUFFERS_FULL);
        } else {
            progress.unseenBufferSubmitted();
        }
    }

    private void attach(Copy copy, BatchGroup stretch, Submission submission) {
        try {
            if (copy.rowCount() > 0) {
                copy.record();
                submission.append(survey.lastStampedBatch, copy.readback.commandBuffer());
                copy.frame = stretch.frame;
                copy.serial = lane.serial;
                copy.addReaders(1);
                stretch.frame.reserved += copy.rowCount();
                stretch.copy = copy;
                return;
            }
        } catch (GpuException e) {
            device.health.failed(e);
            stretch.dropped += copy.rowCount();
        }
        copies.giveBack(lane, copy);
    }
}
