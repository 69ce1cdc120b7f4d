package io.gpupass.model;

import java.util.List;

/**
 * The work that was submitted between two calls of the MXBean. The name of an item can never change.
 *
 * @param complete false if some results had not arrived at the time-out, or if timing has stopped
 * @param devices a report for each device that had work
 */
public record Measurement(boolean complete, List<Report> devices) {}
