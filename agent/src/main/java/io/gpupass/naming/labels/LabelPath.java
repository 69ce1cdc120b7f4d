package io.gpupass.naming.labels;

import io.gpupass.naming.Name;
import io.gpupass.naming.sites.Site;
import org.jspecify.annotations.Nullable;

/** Nested labels, interned: {@code frame/shadow}. */
public final class LabelPath {
    final int serial;
    final int parentSerial;
    public final String text;

    /** Where the first pass under this path was begun. */
    public volatile @Nullable Site site;

    public volatile @Nullable Name name;

    LabelPath(int serial, int parentSerial, String text) {
        this.parentSerial = parentSerial;
        this.serial = serial;
        this.text = text;
    }

    public boolean isEmpty() {
        return serial == 0;
    }
}
