package io.gpupass.weave;

import io.gpupass.boot.Hook;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import org.jspecify.annotations.Nullable;

/**
 * The code that is copied into every hooked method. It keeps no state and names only the hook. Whatever it throws ends
 * in {@link Hook#missed}.
 *
 * <p>Byte Buddy parses an advice's class several times for each method that it weaves. So each has a class of its own,
 * and every instruction in it adds to the host's start-up.
 */
@SuppressWarnings("UnusedVariable") // Advice changes the host's method by writing to a parameter.
final class HookAdvice {
    /** A value that {@link HookArguments} supplies. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Slot {
        int HOOK = -1;
        int CALL = -2;
        int SELF = -3;

        /** The advice writes to this parameter to give the driver other structs than the host's. */
        int REPLACED = -4;

        /** One of these, or the index of a {@link Source}. */
        int value();
    }

    static final class BeforeCall {
        private BeforeCall() {}

        @Advice.OnMethodEnter(suppress = Throwable.class)
        static long enter(
                @Advice.Local("hook") @Nullable Object hook,
                @Slot(Slot.HOOK) int hookNumber,
                @Slot(Slot.CALL) int call,
                @Slot(Slot.SELF) @Nullable Object self,
                @Slot(0) long a,
                @Slot(1) long b,
                @Slot(2) long c,
                @Slot(Slot.REPLACED) long replaced) {
            hook = Hook.of(hookNumber);
            long token = ((Hook) hook).before(call, self, a, b, c);
            if (token != 0) {
                replaced = token;
            }
            return token;
        }
    }

    static final class AfterCall {
        private AfterCall() {}

        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class, backupArguments = false)
        static void exit(
                @Advice.Local("hook") @Nullable Object hook,
                @Advice.Enter long token,
                @Advice.Thrown @Nullable Throwable thrown,
                @Advice.Return(readOnly = false, typing = Assigner.Typing.DYNAMIC) int result,
                @Slot(Slot.CALL) int call,
                @Slot(Slot.SELF) @Nullable Object self,
                @Slot(0) long a,
                @Slot(1) long b,
                @Slot(2) long c) {
            if (hook != null && thrown == null) {
                result = ((Hook) hook).after(call, self, a, b, c, token, result);
            } else if (hook != null) {
                // The call has not written its output parameters, so the hook is given zeros.
                ((Hook) hook).after(call, self, 0, 0, 0, token, Hook.THROWN);
            }
        }
    }

    /** The advice for calls of which the hook needs more than three arguments. */
    static final class Wide {
        private Wide() {}

        @Advice.OnMethodExit(suppress = Throwable.class, backupArguments = false)
        static void exit(
                @Slot(Slot.HOOK) int hookNumber,
                @Slot(Slot.CALL) int call,
                @Slot(Slot.SELF) @Nullable Object self,
                @Advice.Return(typing = Assigner.Typing.DYNAMIC) long result,
                @Slot(0) long a,
                @Slot(1) long b,
                @Slot(2) long c,
                @Slot(3) long d,
                @Slot(4) long e,
                @Slot(5) long f,
                @Slot(6) long g,
                @Slot(7) long h) {
            Hook.of(hookNumber).returned(call, self, result, a, b, c, d, e, f, g, h);
        }
    }

    private HookAdvice() {}
}
