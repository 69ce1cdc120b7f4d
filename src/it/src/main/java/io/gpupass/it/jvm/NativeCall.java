package io.gpupass.it.jvm;

import static org.lwjgl.system.MemoryUtil.memGetAddress;
import static org.lwjgl.system.libffi.LibFFI.ffi_type_pointer;

import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import org.lwjgl.system.APIUtil;
import org.lwjgl.system.Callback;
import org.lwjgl.system.CallbackI;

/** A native function of up to six integers or pointers. Each arrives as its register holds it. */
@FunctionalInterface
public interface NativeCall extends CallbackI {
    Callback.Descriptor DESCRIPTOR = new Callback.Descriptor(
            NativeCall.class,
            MethodHandles.lookup(),
            APIUtil.apiCreateCIF(
                    ffi_type_pointer,
                    ffi_type_pointer,
                    ffi_type_pointer,
                    ffi_type_pointer,
                    ffi_type_pointer,
                    ffi_type_pointer,
                    ffi_type_pointer));

    long invoke(long[] arguments);

    @Override
    default Callback.Descriptor getDescriptor() {
        return DESCRIPTOR;
    }

    @Override
    default void callback(long result, long pointers) {
        long[] arguments = new long[6];
        Arrays.setAll(arguments, i -> memGetAddress(memGetAddress(pointers + (long) i * POINTER_SIZE)));
        APIUtil.apiClosureRetP(result, invoke(arguments));
    }
}
