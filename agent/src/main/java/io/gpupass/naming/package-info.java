/**
 * Gives each pass its name: from debug labels, object names, the Java call site, or what it draws into.
 *
 * <p>Host threads enter it while they record and submit. A pass that has been seen before costs them a look-up without
 * a lock. Only something new takes a lock or allocates. The agent's own threads ask {@link io.gpupass.naming.Names}
 * for the text of an id, and no host thread ever waits for that.
 */
@NullMarked
package io.gpupass.naming;

import org.jspecify.annotations.NullMarked;
