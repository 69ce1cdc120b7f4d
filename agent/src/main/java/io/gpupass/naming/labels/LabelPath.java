package io.gpupass.naming.labels;

/** Nested labels as one name, such as {@code frame/shadow}. {@link Labels} keeps one instance of each. */
public final class LabelPath {
    static final int ROOT_SERIAL = 0;
    static final int OTHER_SERIAL = -1;

    private final int serial;
    private final int parentSerial;
    private final String text;

    LabelPath(int serial, int parentSerial, String text) {
        this.parentSerial = parentSerial;
        this.serial = serial;
        this.text = text;
    }

    /** Returns a number that no other path of the device has. */
    public int serial() {
        return serial;
    }

    public String text() {
        return text;
    }

    public boolean isEmpty() {
        return serial == ROOT_SERIAL;
    }

    /** Returns true for the one path that stands for all those past the limit. */
    public boolean isOther() {
        return serial == OTHER_SERIAL;
    }

    boolean isChildOf(LabelPath parent) {
        return parentSerial == parent.serial;
    }
}
