/**
 * A host that the tests compile against each LWJGL, for Java 8. So it uses {@code java.base} and LWJGL's oldest API
 * alone, and nothing of the kit. One thread enters it.
 */
@NullMarked
package io.gpupass.it.jvm.portable;

import org.jspecify.annotations.NullMarked;
