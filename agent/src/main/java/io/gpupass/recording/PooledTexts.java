package io.gpupass.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.jfr.EventType;
import jdk.jfr.ValueDescriptor;

/**
 * Overwrites the texts that only removed events used. Flight Recorder stores a text that recurs, such as the command
 * line of a child process that is started twice, in a checkpoint of its own, and the events hold only its id.
 */
final class PooledTexts {
    /** A text begins with a byte that says how it is stored. A lower value than these means null or empty. */
    private static final int POOLED = 2;

    private static final int CHARS = 4;

    private final FileChannel file;
    private final JfrNumbers numbers;

    /** The fields of our own events. The JVM's events about garbage collection never use this pool. */
    private final Map<Long, List<ValueDescriptor>> fields = new HashMap<>();

    private final Set<Long> usedIds = new HashSet<>();
    private long textType = -1;

    private PooledTexts(FileChannel file) {
        this.file = file;
        numbers = new JfrNumbers(file);
    }

    static void blankUnused(FileChannel file, List<EventType> kept) throws IOException {
        PooledTexts texts = new PooledTexts(file);
        for (EventType type : kept) {
            for (ValueDescriptor field : type.getFields()) {
                if (!type.getName().startsWith("jdk.") && field.getTypeName().equals("java.lang.String")) {
                    texts.textType = field.getTypeId();
                    texts.fields.put(type.getId(), type.getFields());
                }
            }
        }
        texts.numbers.forEachEvent((type, from, to) -> texts.noteUses(type));
        texts.numbers.forEachEvent((type, from, to) -> texts.blankInCheckpoint(type));
    }

    private void noteUses(long type) throws IOException {
        for (ValueDescriptor field : fields.getOrDefault(type, List.of())) {
            switch (field.getTypeName()) {
                case "java.lang.String" -> {
                    long encoding = numbers.readNext();
                    if (encoding == POOLED) {
                        usedIds.add(numbers.readNext());
                    } else {
                        skipCharacters(encoding, encoding > POOLED ? numbers.readNext() : 0);
                    }
                }
                case "boolean", "byte" -> numbers.skip(1);
                case "float" -> numbers.skip(Float.BYTES);
                case "double" -> numbers.skip(Double.BYTES);
                default -> numbers.readNext();
            }
        }
    }

    private void blankInCheckpoint(long type) throws IOException {
        if (type != Scrubber.CHECKPOINT) {
            return;
        }
        numbers.readNext(); // The start time.
        numbers.readNext(); // The duration.
        numbers.readNext(); // The distance to the previous checkpoint.
        numbers.skip(1); // The kind of checkpoint.
        long pools = numbers.readNext();
        if (pools == 0 || numbers.readNext() != textType) {
            return;
        }
        for (long left = numbers.readNext(); left > 0; left--) {
            long id = numbers.readNext();
            long encoding = numbers.readNext();
            long length = encoding > POOLED ? numbers.readNext() : 0;
            long start = numbers.position();
            skipCharacters(encoding, length);
            if (!usedIds.contains(id)) {
                blank(encoding, start, numbers.position());
            }
        }
    }

    private void skipCharacters(long encoding, long length) throws IOException {
        if (encoding == CHARS) {
            for (long i = 0; i < length; i++) {
                numbers.readNext();
            }
        } else {
            numbers.skip(length);
        }
    }

    /** A character that is stored as a number keeps the top bits of its bytes, which give its length. */
    private void blank(long encoding, long from, long to) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(to - from));
        file.read(bytes, from);
        for (int i = 0; i < bytes.capacity(); i++) {
            bytes.put(i, (byte) (encoding == CHARS ? bytes.get(i) & 0x80 : 0));
        }
        Scrubber.write(file, bytes.clear(), from);
    }
}
