package io.gpupass.support;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Shortens names by leaving out the words that most of them share, so that what tells each from the others stays.
 * {@code Renderer/MainView/Shadows/Cascade0} becomes {@code …Shadows/Cascade0}.
 */
public final class ShortNames {
    private static final String GAP = "\u2026";

    /** Each word takes the separators that follow it. */
    private static final Pattern WORD = Pattern.compile("[^/. ]+[/. ]*|[/. ]+");

    /**
     * A hump is a piece of a word, such as {@code Pass} in {@code beginPass}. Only a name that is still too long loses
     * any.
     */
    private static final Pattern HUMP = Pattern.compile("\\p{Lu}*[\\p{Ll}\\d]+[/. _]*|\\p{Lu}+|.", Pattern.DOTALL);

    private final Pattern word;
    private final int nameCount;
    private final Map<String, BitSet> namesWithWord = new HashMap<>();

    private ShortNames(List<String> names, Pattern word) {
        this.word = word;
        nameCount = names.size();
        for (int i = 0; i < names.size(); i++) {
            for (String one : words(names.get(i))) {
                namesWithWord.computeIfAbsent(one, key -> new BitSet()).set(i);
            }
        }
    }

    /**
     * Returns a text for each name. A name that fits stays whole, and no two names get one text. A text is longer than
     * {@code maxChars} only if it needs that length to differ from the others.
     */
    public static Map<String, String> of(Collection<String> names, int maxChars) {
        List<String> distinct = List.copyOf(new LinkedHashSet<>(names));
        ShortNames byWords = new ShortNames(distinct, WORD);
        ShortNames byHumps = new ShortNames(distinct, HUMP);
        Map<String, String> texts = new HashMap<>();
        Map<String, Integer> uses = new HashMap<>();
        for (String name : distinct) {
            String text = byWords.shorten(name, maxChars);
            if (text.length() > maxChars) {
                text = byHumps.shorten(name, maxChars);
            }
            texts.put(name, text);
            uses.merge(text, 1, Integer::sum);
        }
        // Names with the same words in another order can end up equal.
        texts.replaceAll((name, text) -> uses.getOrDefault(text, 0) > 1 ? name : text);
        return texts;
    }

    private List<String> words(String name) {
        return word.matcher(name).results().map(MatchResult::group).toList();
    }

    private String shorten(String name, int maxChars) {
        if (name.length() <= maxChars) {
            return name;
        }
        List<String> words = words(name);
        List<BitSet> holders = new ArrayList<>();
        words.forEach(one -> holders.add(Objects.requireNonNull(namesWithWord.get(one))));
        BitSet kept = new BitSet();
        kept.set(0, words.size());
        int alike = namesWithAll(holders, kept);
        // The last word is what a path or a call site is about, so it goes last however common it is.
        List<Integer> commonestFirst = IntStream.range(0, words.size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        at -> at == words.size() - 1 ? 0 : -holders.get(at).cardinality()))
                .toList();
        String text = name;
        for (int at : commonestFirst) {
            if (text.length() <= maxChars || kept.cardinality() == 1) {
                break;
            }
            kept.clear(at);
            kept.set(at, namesWithAll(holders, kept) > alike);
            text = join(words, kept);
        }
        return text;
    }

    private int namesWithAll(List<BitSet> holders, BitSet kept) {
        BitSet names = new BitSet();
        names.set(0, nameCount);
        kept.stream().forEach(at -> names.and(holders.get(at)));
        return names.cardinality();
    }

    private static String join(List<String> words, BitSet kept) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < words.size(); at++) {
            if (kept.get(at)) {
                text.append(words.get(at));
            } else if (at == 0 || kept.get(at - 1)) {
                text.append(GAP);
            }
        }
        return text.toString();
    }
}
