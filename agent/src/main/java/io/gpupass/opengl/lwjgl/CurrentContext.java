package io.gpupass.opengl.lwjgl;

import java.util.Arrays;
import java.util.List;
import org.lwjgl.system.JNI;
import org.lwjgl.system.Platform;
import org.lwjgl.system.linux.DynamicLinkLoader;
import org.lwjgl.system.windows.User32;

/**
 * Asks the window system which context is current on one thread. LWJGL's capabilities cannot tell: libGDX uses one set
 * for all its windows, and an AWT canvas may change contexts in native code.
 */
final class CurrentContext {
    private static final String EGL = "eglGetCurrentContext";
    private static final String GLX = "glXGetCurrentContext";
    private static final String OS_MESA = "OSMesaGetCurrentContext";

    /** On Linux a context of one window system can be used through the functions of another. */
    private static final String[][] LINUX_LIBRARIES = {
        {"libGLX.so.0", GLX}, {"libGL.so.1", GLX}, {"libEGL.so.1", EGL}, {"libOSMesa.so.8", OS_MESA}
    };

    private long[] functions = {};
    private int last;
    private long windowFromDc;

    /** Looks for the function that tells the current context, unless it is known. It loads no library. */
    void findFunctions(Capabilities capabilities) {
        Platform platform = Platform.get();
        if (platform == Platform.WINDOWS) {
            windowFromDc = User32.getLibrary().getFunctionAddress("WindowFromDC");
        }
        // ANGLE may keep a context of the system's current underneath its own, so its EGL is asked first.
        if (handle() != 0 || (capabilities.isEs() && findsContext(capabilities.function(EGL)))) {
            return;
        }
        for (int i = 0; platform == Platform.LINUX && i < LINUX_LIBRARIES.length; i++) {
            // The library is never closed, which keeps the function valid.
            long library = DynamicLinkLoader.dlopen(
                    LINUX_LIBRARIES[i][0], DynamicLinkLoader.RTLD_LAZY | DynamicLinkLoader.RTLD_NOLOAD);
            add(library == 0 ? 0 : DynamicLinkLoader.dlsym(library, LINUX_LIBRARIES[i][1]));
        }
        String usual = platform == Platform.WINDOWS
                ? "wglGetCurrentContext"
                : platform == Platform.MACOSX ? "CGLGetCurrentContext" : GLX;
        for (String name : List.of(usual, EGL, OS_MESA)) {
            if (handle() == 0) {
                add(capabilities.function(name));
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
            long handle = JNI.callP(functions[last]);
            if (handle != 0) {
                return handle;
            }
            last = (last + 1) % functions.length;
        }
        return 0;
    }

    private boolean findsContext(long function) {
        add(function);
        return handle() != 0;
    }

    private void add(long function) {
        if (function != 0 && Arrays.stream(functions).noneMatch(known -> known == function)) {
            functions = Arrays.copyOf(functions, functions.length + 1);
            functions[functions.length - 1] = function;
        }
    }
}
