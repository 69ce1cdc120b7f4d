package io.gpupass.timing.cpu;

/** Some samples of one activity, and the time that they stand for. */
public record CpuShare(Activity activity, long ns, long samples) {
    public CpuShare plus(CpuShare more) {
        return new CpuShare(activity, ns + more.ns, samples + more.samples);
    }
}
