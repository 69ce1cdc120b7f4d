/**
 * The only package on the host's class path: the entry points, the switch, the private class loader and the hook
 * class. It uses the JDK alone. The JVM's main or attach thread enters it once, and host threads enter the hook.
 */
@NullMarked
package io.gpupass.boot;

import org.jspecify.annotations.NullMarked;
