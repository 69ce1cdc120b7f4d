package io.gpupass.bench.driver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;

/**
 * Runs the variants of a row against each other. Their JVMs stay alive and take short turns, one at a time and in
 * shuffled order, so that a drift of clocks or load meets all of them alike.
 */
final class Tournament {
    private record Load(boolean openGl, boolean compute, int sizePx, double passNs) {}

    private final Launcher launcher;
    private final Random order = new Random(1);

    /** Rows with equal passes get equal steps, so they can be compared with each other. */
    private final Map<Load, Integer> calibrated = new HashMap<>();

    Tournament(Launcher launcher) {
        this.launcher = launcher;
    }

    /** The floors that the variants are held against always take part. */
    Map<Variant, Outcome> play(Row row, Collection<Variant> variants, Pace pace) {
        Map<Variant, Outcome> outcomes = new EnumMap<>(Variant.class);
        outcomes.put(Variant.FLOOR, new Outcome());
        for (Variant variant : variants) {
            if (variant.suits(row.shape())) {
                outcomes.put(variant, new Outcome());
                outcomes.put(variant.floor(), new Outcome());
            }
        }
        for (int fork = 0; fork < pace.forks(); fork++) {
            List<Player> players = new ArrayList<>();
            try {
                outcomes.forEach((variant, outcome) -> players.add(new Player(launcher, row, variant, outcome)));
                play(row, players, pace);
            } catch (BenchException e) {
                outcomes.values().stream().filter(it -> it.failure == null).forEach(it -> it.failure = e.getMessage());
            } finally {
                players.forEach(player -> player.jvm.close());
            }
        }
        return outcomes;
    }

    private void play(Row row, List<Player> players, Pace pace) {
        each(players, Player::awaitReady);
        each(players, player -> player.warmUp(MILLISECONDS.toNanos(pace.warmUpMs())));
        int steps = steps(row, players);
        each(players, player -> player.load(steps));
        each(players, Player::startCounting);
        for (int round = 0; round < pace.rounds(); round++) {
            Collections.shuffle(players, order);
            each(players, player -> player.turn(MILLISECONDS.toNanos(pace.turnMs())));
        }
        each(players, Player::collect);
        each(players, Player::finish);
    }

    private int steps(Row row, List<Player> players) {
        if (row.passNs() == 0) {
            return 0;
        }
        return calibrated.computeIfAbsent(
                new Load(row.isOpenGl(), row.shape().compute(), row.shape().sizePx(), row.passNs()),
                load -> players.stream()
                        .filter(player -> player.variant == Variant.FLOOR && player.outcome.failure == null)
                        .findFirst()
                        .orElseThrow(() -> new BenchException("the floor failed"))
                        .jvm
                        .ask(Requests.calibrate(load.passNs())));
    }

    /** A player that fails is out, and the others play on. */
    private static void each(List<Player> players, Consumer<Player> step) {
        for (Player player : players) {
            if (player.outcome.failure == null) {
                try {
                    step.accept(player);
                } catch (BenchException e) {
                    player.outcome.failure = e.getMessage();
                    player.jvm.close();
                }
            }
        }
    }
}
