package io.gpupass.analysis.findings;

import io.gpupass.analysis.findings.Finding.Kind;
import io.gpupass.analysis.read.Printed;
import io.gpupass.model.Calls;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.DrawReport;
import io.gpupass.timing.cpu.Activity;
import java.util.regex.Pattern;

/** What kind of fault a call stands for, and what to try for each kind. */
final class Advice {
    static final String DRAW = "Try fewer pixels, a simpler mesh or a cheaper shader.";
    static final String UPLOAD = "Upload only what has changed, or less often.";
    static final String STUTTER = "Do that while loading or on another thread, or spread it over several frames.";
    static final String SHADERS = "Compile them while loading, and keep them.";
    private static final String STALL =
            "Do not wait for the GPU in mid-frame: use its results a frame later, behind a fence.";

    private static final Pattern UPLOADS = Pattern.compile(
            "gl(Compressed|Multi|Named)*(Tex(ture)?(Sub)?Image\\dD|Buffer(Sub)?Data|Unmap\\w*Buffer)\\w*|vkCmdUpdateBuffer|v\\w+CopyMemoryTo\\w+");
    private static final Pattern COMPILES = Pattern.compile(
            "gl(CompileShader|LinkProgram|CreateShaderProgram|ProgramBinary|Get(Shader|Program)i)\\w*|vkCreate\\w*(Pipelines|Shader)\\w*");
    private static final Pattern FENCES = Pattern.compile("vkWaitForFences|vkWaitSemaphores\\w*|glClientWaitSync");

    private Advice() {}

    /** Returns {@code JAVA} for Java code, and for the calls that have no kind of their own. */
    static Kind kindOf(Activity activity) {
        String call = activity.call();
        if (COMPILES.matcher(call).matches()) {
            return Kind.SHADERS;
        } else if (activity.isStall() || FENCES.matcher(call).matches()) {
            return Kind.STALL;
        }
        return UPLOADS.matcher(call).matches() ? Kind.UPLOAD : Kind.JAVA;
    }

    static String of(Activity activity) {
        return switch (kindOf(activity)) {
            case SHADERS -> SHADERS;
            case UPLOAD -> UPLOAD;
            case STALL ->
                activity.call().startsWith("glGet")
                        ? "Ask less often, and keep the answer."
                        : activity.isStall() ? STALL : "Keep two frames in flight, and wait only for the older one.";
            default ->
                activity.isJavaWait()
                        ? "Do not let the render thread wait: take the result in a later frame."
                        : activity.call().isEmpty()
                                ? "Do less there, keep its results, or move it to another thread."
                                : "That time is the driver's: give the call less to do, or make it less often.";
        };
    }

    static String ofStutter(Activity activity) {
        if (activity.call().matches("gl(Multi)?Draw.*|glDispatch.*")) {
            return "A driver may compile a shader at its first use, so use each one once while loading.";
        }
        return kindOf(activity) == Kind.JAVA && !activity.isJavaWait() ? STUTTER : of(activity);
    }

    static String ofDraws(DrawReport.Entry draws, String api) {
        if (draws.afterTexture() > draws.draws() / 2) {
            return api.equals(DeviceInfo.DEFAULT_API)
                    ? "Sort them by descriptor set, and merge or instance them."
                    : "Put those textures in one atlas, or sort by texture.";
        }
        return draws.afterPipeline() > draws.draws() / 2
                ? "Sort them by shader, and merge or instance them."
                : "Merge or instance them, or cull what is not seen.";
    }

    /** Returns a clause with the uploads of all code together, or nothing if they were not counted. */
    static String uploaded(Calls calls) {
        return calls.uploadedBytes() == 0
                ? ""
                : "; a frame uploads "
                        + Printed.decimal((double) calls.uploadedBytes() / 1e6 / (double) calls.frames(), 1)
                        + " MB in all";
    }
}
