package io.gpupass.opengl.lwjgl;

import org.lwjgl.opengl.GL;
import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.JNI;
import org.lwjgl.system.Platform;
import org.lwjgl.system.linux.DynamicLinkLoader;
import org.lwjgl.system.windows.User32;

/**
 * Asks the window system which context is current on one thread. LWJGL's capabilities cannot tell: libGDX uses one set
 * for all its windows, and an AWT canvas may change contexts in native code.
 */
final class CurrentContext {
    private static final String[][] LINUX = {
        {"libGLX.so.0", "glXGetCurrentContext"},
        {"libGL.so.1", "glXGetCurrentContext"},
        {"libEGL.so.1", "eglGetCurrentContext"},
        {"libOSMesa.so.8", "OSMesaGetCurrentContext"}
    };

    private final long[] functions = new long[LINUX.length];
    private int last;
    private long windowFromDc;

    /** Looks among the libraries that the program has loaded by now. It loads none. */
    void findFunctions() {
        if (Platform.get() == Platform.WINDOWS) {
            FunctionProvider provider = GL.getFunctionProvider();
            functions[0] = provider == null ? 0 : provider.getFunctionAddress("wglGetCurrentContext");
            windowFromDc = User32.getLibrary().getFunctionAddress("WindowFromDC");
            return;
        }
        for (int i = 0; i < LINUX.length; i++) {
            // The library is never closed, which keeps the function valid.
            long library = functions[i] != 0
                    ? 0
                    : DynamicLinkLoader.dlopen(
                            LINUX[i][0], DynamicLinkLoader.RTLD_LAZY | DynamicLinkLoader.RTLD_NOLOAD);
            if (library != 0) {
                functions[i] = DynamicLinkLoader.dlsym(library, LINUX[i][1]);
            }
        }
    }

    /** On Windows a window may hand out another device context for each swap. */
    long windowOf(long deviceContext) {
        long window = windowFromDc == 0 ? 0 : JNI.callPP(deviceContext, windowFromDc);
        return window != 0 ? window : deviceContext;
    }

    /** Returns zero if no context is current. */
    long handle() {
        for (int tried = 0; tried < functions.length; tried++) {
            long handle = functions[last] == 0 ? 0 : JNI.callP(functions[last]);
            if (handle != 0) {
                return handle;
            }
            last = (last + 1) % functions.length;
        }
        return 0;
    }
}
