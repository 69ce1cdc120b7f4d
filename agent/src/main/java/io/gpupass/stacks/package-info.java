/**
 * The program's Java stacks, for everything that is reported by stack: which frames are the program's own, one table of
 * the stacks seen, and which frame tells a stack from others. Any thread may enter it.
 */
@NullMarked
package io.gpupass.stacks;

import org.jspecify.annotations.NullMarked;
