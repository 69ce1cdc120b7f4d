/**
 * Gives each pass its name: from debug labels, object names, the Java call site, or what it draws into.
 *
 * <p>Host threads enter it while they record and submit. What it has seen before costs them a lock-free look-up; only
 * something new takes a lock or allocates. The timing thread enters {@link io.gpupass.naming.Names#label} alone.
 */
@NullMarked
package io.gpupass.naming;

import org.jspecify.annotations.NullMarked;
