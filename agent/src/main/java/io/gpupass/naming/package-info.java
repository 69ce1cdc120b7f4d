/**
 * Gives each pass its name: from debug labels, object names, the Java call site, or what it draws into.
 *
 * <p>Host threads enter it while they record and submit. A pass that has been seen before costs them a look-up without
 * a lock. Only something new takes a lock or allocates. The agent's own threads ask {@link io.gpupass.naming.Names}
 * for the text of an id, and no host thread ever waits for that.
 *
 * <p>Three corrections rely on the text being worked out last. Each lets the passes keep separate ids while it is in
 * doubt, and then changes only their texts, so it can be undone and no time is lost. {@code Counters} folds a number in
 * a label that keeps changing, {@code CarriedPasses} and {@code Leak} leave out a region that was never closed, and
 * {@code Rotations} folds the numbers of objects that one pass uses by turns.
 */
@NullMarked
package io.gpupass.naming;

import org.jspecify.annotations.NullMarked;
