package io.gpupass.naming;

/** A name as reports show it. {@code callSite} may be empty. */
public record Description(String text, String source, String callSite) {}
