/**
 * The host's Java stacks. A host thread enters it to walk its own stack.
 */
@NullMarked
package io.gpupass.naming.stacks;

import org.jspecify.annotations.NullMarked;
