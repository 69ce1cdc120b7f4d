/**
 * Time inside passes as data: where draws came from, their samples, and the reports. Any thread may use these types.
 */
@NullMarked
package io.gpupass.model.draws;

import org.jspecify.annotations.NullMarked;
