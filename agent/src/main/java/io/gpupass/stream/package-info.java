/**
 * The one way from a device's host threads to the timing thread: a bounded stream of events. Host threads write under
 * their device's lock, the timing thread reads, and neither waits for the other.
 */
@NullMarked
package io.gpupass.stream;

import org.jspecify.annotations.NullMarked;
