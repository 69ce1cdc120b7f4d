/** A compute benchmark of atomic inserts. Main thread only. */
@NullMarked
package io.gpupass.demo.linkedlist;

import org.jspecify.annotations.NullMarked;
