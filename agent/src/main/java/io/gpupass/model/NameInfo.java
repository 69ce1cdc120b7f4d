package io.gpupass.model;

/**
 * What a name id stands for.
 *
 * @param text one line without control characters or {@code |}, at most 256 characters
 * @param nameSource {@code label}, {@code rule}, {@code object}, {@code callSite}, {@code target}, {@code order} or
 *     {@code none}
 * @param callSite as a stack trace prints a frame, or empty
 */
public record NameInfo(String text, String nameSource, String callSite) {}
