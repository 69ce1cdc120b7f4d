package io.gpupass.vulkan.fake;

import io.gpupass.model.PassKind;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.vulkan.record.TrackedBuffer;
import java.util.function.Consumer;

/** Records into a simulated buffer, and calls the agent before or after each command, as the hooks do. */
public final class HostCommands {
    public final FakeBuffer buffer;
    private final Host host;

    HostCommands(Host host, FakeBuffer buffer) {
        this.host = host;
        this.buffer = buffer;
    }

    public HostCommands begin() {
        return begin(false, false, false);
    }

    public HostCommands beginOneTime() {
        return begin(true, false, false);
    }

    public HostCommands beginSimultaneous() {
        return begin(false, false, true);
    }

    public HostCommands begin(boolean oneTime, boolean continuesPass, boolean simultaneous) {
        buffer.begin(simultaneous, continuesPass);
        host.capture.buffers.begin(buffer.handle, oneTime, continuesPass, simultaneous);
        return this;
    }

    public HostCommands end() {
        agent(recorder -> recorder.end());
        buffer.end();
        return this;
    }

    public void reset() {
        buffer.reset();
        TrackedBuffer tracked = host.capture.buffers.get(buffer.handle);
        if (tracked != null) {
            tracked.reset();
        }
    }

    public HostCommands render(String label, int ticks) {
        return label(label).beginPass().draw(ticks).endPass().endLabel();
    }

    public HostCommands compute(String label, int ticks) {
        return label(label).dispatch(ticks).endLabel();
    }

    public HostCommands transfer(String label, int ticks) {
        label(label).agent(recorder -> recorder.transfer(PassKind.TRANSFER, ObjectType.BUFFER, 1));
        return add(new Command.Work(PassKind.TRANSFER, ticks)).endLabel();
    }

    public HostCommands dispatch(int ticks) {
        agent(recorder -> recorder.dispatch(PassKind.COMPUTE, ticks));
        return add(new Command.Work(PassKind.COMPUTE, ticks));
    }

    public HostCommands draw(int ticks) {
        return add(new Command.Work(PassKind.RENDER, ticks));
    }

    public HostCommands beginPass() {
        return beginPass(new Command.BeginPass(true, false, false, false));
    }

    public HostCommands beginPassOfSecondaries() {
        return beginPass(new Command.BeginPass(false, false, false, false));
    }

    public HostCommands beginMultiviewPass() {
        return beginPass(new Command.BeginPass(true, true, false, false));
    }

    public HostCommands piece(boolean resumes, int ticks, boolean suspends) {
        return beginPass(new Command.BeginPass(true, false, suspends, resumes))
                .draw(ticks)
                .endPass();
    }

    public HostCommands beginPassOfSubpasses(int subpasses) {
        long renderPass = -subpasses;
        host.capture.context.objects.createdRenderPass(renderPass, subpasses, false);
        agent(recorder -> {
            recorder.attachments.classic(renderPass, 1);
            recorder.beginPass(true, false, false);
        });
        return add(new Command.BeginPass(true, false, false, false));
    }

    /** LWJGL's own checks throw before the driver sees the begin. */
    public HostCommands beginPassThatThrows() {
        return agent(recorder -> {
                    recorder.attachments.dynamic(64, 64, false);
                    recorder.beginPass(true, false, false);
                })
                .agent(recorder -> recorder.cancelPass());
    }

    public HostCommands nextSubpass(boolean inline) {
        return add(new Command.NextSubpass(inline)).agent(recorder -> recorder.nextSubpass(inline));
    }

    public HostCommands endPass() {
        return add(new Command.EndPass()).agent(recorder -> recorder.endPass());
    }

    public HostCommands label(String text) {
        return add(new Command.BeginLabel(text)).agent(recorder -> recorder.beginLabel(host.addressOf(text)));
    }

    public HostCommands endLabel() {
        return add(new Command.EndLabel()).agent(recorder -> recorder.endLabel());
    }

    public HostCommands execute(HostCommands secondary) {
        return agent(recorder -> recorder.interrupt(secondary.buffer.handle))
                .add(new Command.Execute(secondary.buffer))
                .agent(recorder -> recorder.executed(secondary.buffer.handle));
    }

    public HostCommands beginHostStatistics() {
        host.capture.context.hostCountsStatistics = true;
        return agent(recorder -> recorder.hostQuery()).add(new Command.HostQuery(true));
    }

    public HostCommands endHostStatistics() {
        return add(new Command.HostQuery(false));
    }

    private HostCommands beginPass(Command.BeginPass pass) {
        agent(recorder -> {
            recorder.attachments.dynamic(64, 64, pass.multiview());
            recorder.beginPass(pass.inline(), pass.suspends(), pass.resumes());
        });
        return add(pass);
    }

    private HostCommands add(Command command) {
        buffer.add(command);
        return this;
    }

    private HostCommands agent(Consumer<TrackedBuffer> call) {
        TrackedBuffer recorder = host.capture.buffers.recording(buffer.handle);
        if (recorder != null) {
            host.hook(() -> call.accept(recorder));
        }
        return this;
    }
}
