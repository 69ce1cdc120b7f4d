/**
 * What the outputs share: the devices with their reports, the status, and the interface through which each output hears
 * of results. Any thread may read; listeners are called on the timing thread.
 */
@NullMarked
package io.gpupass.publish.state;

import org.jspecify.annotations.NullMarked;
