#!/usr/bin/env python3
"""Time dice and cards beside Icepool, and print the tables of README.md.

Build the days first, and install Icepool or put it on PYTHONPATH. Any arguments select the questions whose text has
one of them. The two sides must give the same fraction.
"""

import json
import multiprocessing
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

try:
    import icepool
except ImportError:
    sys.exit("Icepool is not installed; try: pip install icepool")

BIN = Path(__file__).resolve().parents[2] / "build" / "bin"
d = icepool.d


@dataclass
class Question:
    text: str  # the last line is the question itself
    in_icepool: Callable[[], Any]  # gives a die of true and false
    title: str = ""  # where the text is too long for a table

    def day(self) -> str:
        return "cards" if self.text.startswith("deck") else "dice"

    def shown(self) -> str:
        return self.title or f"`{self.text.splitlines()[-1]}`"


def high_cards(decks: int) -> Any:
    """Bridge's points for each card."""
    return icepool.Deck({points: (4 if points else 36) * decks for points in range(5)})


def unlike_dice() -> Any:
    return icepool.Pool({d(sides): 2 for sides in range(4, 13, 2)})


def walk_ends_high() -> Any:
    stride = d(6) - d(6)
    return icepool.Die([50]).map(lambda at: at + stride if 0 < at < 150 else at, repeat="inf") >= 150


def attacker_wins(armies: int) -> Any:
    # Only as many of the defender's dice as can be paired are given, since Icepool 2.2.2 pairs a longer list wrongly.
    kills = {
        (attack, defend): d(6).pool(attack).sort_pair(">", d(6).pool(defend).highest(attack)).size()
        for attack in (1, 2, 3)
        for defend in (1, 2)
    }

    def fight(attack: int, defend: int) -> Any:
        pairs = min(attack, defend, 2)
        if pairs == 0:
            return attack, defend
        return kills[min(attack, 3), min(defend, 2)].map(lambda dead: (attack - (pairs - dead), defend - dead))

    return icepool.Die([(armies, armies)]).map(fight, star=True, repeat=2 * armies).marginals[1] == 0


def two_strong_hands() -> Any:
    points = icepool.multiset_function(lambda hands: (hands[0].sum(), hands[1].sum()))
    return points(high_cards(2).deal((13, 13))).map(lambda both: both[0] >= 15 and both[1] >= 10)


def jointly(questions: Callable[..., Any], verdict: Callable[..., Any], *pools: Any) -> Any:
    return icepool.multiset_function(questions)(*pools).map(verdict, star=True)


def folded(pool: Any, start: Any, step: Callable[[Any, int], Any]) -> Any:
    """The step is given the state and how many dice show the next face."""
    methods = {"initial_state": lambda *_: start, "next_state": lambda _, state, _order, _face, n: step(state, n)}
    return type("Fold", (icepool.MultisetEvaluator,), methods)()(pool)


def best_of_four_keeps() -> Any:
    a, b, c, e = (d(sides).pool(4).highest(3) for sides in (6, 8, 10, 12))
    return (a + b + c + e).highest(5).sum() >= 42


MIX = "mix = 2d4 ++ 2d6 ++ 2d8 ++ 2d10 ++ 2d12\n"
GROUPS = {
    "Sums, keeps and draws": [
        Question("chance(100d100 >= 5100)", lambda: 100 @ d(100) >= 5100),
        Question("chance(300d6 >= 1080)", lambda: 300 @ d(6) >= 1080),
        Question("chance(d50 * d50 >= 900)", lambda: d(50) @ d(50) >= 900),
        Question("depth 9\nchance(40d10!! >= 260)", lambda: 40 @ d(10).explode(depth=9) >= 260),
        Question("chance(50d20kh25 >= 400)", lambda: d(20).highest(50, 25) >= 400),
        Question("chance(100d10kh50 >= 400)", lambda: d(10).highest(100, 50) >= 400),
        Question("chance(30d100kh15 >= 1100)", lambda: d(100).highest(30, 15) >= 1100),
        Question("depth 9\nchance(20d10!!kh10 >= 100)", lambda: d(10).explode(depth=9).highest(20, 10) >= 100),
        Question("chance(largest_set(60d10) >= 11)", lambda: d(10).pool(60).largest_count() >= 11),
        Question("chance(longest_run(30d20) >= 9)", lambda: d(20).pool(30).largest_straight() >= 9),
        Question("deck standard x8\ndraw 60: largest_set >= 9",
                 lambda: icepool.Deck(range(13), times=32).deal(60).largest_count() >= 9),
        Question("deck standard x8\ndraw 100: hcp >= 80", lambda: high_cards(8).deal(100).sum() >= 80),
    ],
    "Rules that repeat, oppose, loop and deal": [
        Question("walk(at) = if 0 < at < 150 then walk(at + d6 - d6) else at\nchance(walk(50) >= 150)",
                 walk_ends_high, "a walk from 50 by `d6 - d6`, until it reaches 0 or 150"),
        Question("fight(a, b) = if min(a, b) == 0 then b == 0 else\n"
                 "  (won, lost, tied) <- duel((min(a, 3))d6, (min(b, 2))d6); fight(a - lost - tied, b - won)\n"
                 "chance(fight(80, 80))",
                 lambda: attacker_wins(80), "a battle of 80 against 80, by `duel`s of three d6 against two"),
        Question("chance((won, _, _) <- duel(15d6, 15d6); won >= 5)",
                 lambda: d(6).pool(15).sort_pair(">", d(6).pool(15)).size() >= 5),
        Question("chance(size(without(20d6, 20d6)) >= 6)", lambda: (d(6).pool(20) - d(6).pool(20)).size() >= 6),
        Question("chance(p <- 100d10; sum(count(p == f) / 2 for f in 1..10) >= 48)",
                 lambda: (d(10).pool(100) // 2).size() >= 48, "48 pairs or more among `100d10`"),
        Question("chance(20d100dl1dh1 >= 1000)", lambda: d(100).pool(20)[1:-1].sum() >= 1000),
        Question("deck standard x2\ndraw 13 as a; draw 13 as b: a.hcp >= 15 and b.hcp >= 10",
                 two_strong_hands, "15 and 10 points or more in two bridge hands from two decks"),
    ],
    "Bound pools": [
        Question("chance(p <- 30d10; sum(x * x for x in p) >= 1200)", lambda: 30 @ d(10).map(lambda x: x * x) >= 1200),
        Question("chance(p <- 60d12; highest(pool(min(x + 1, 12) for x in p), 30) >= 310)",
                 lambda: d(12).map(lambda x: min(x + 1, 12)).highest(60, 30) >= 310),
        Question("chance(p <- 40d6; sum(min(count(p == k), count(p == k + 1)) for k in 1..5) >= 28)",
                 lambda: folded(d(6).pool(40), (0, 0), lambda s, n: (s[0] + min(s[1], n), n)).marginals[0] >= 28),
        Question("points(n) = if n < 2 then 0 else if n == 2 then 1 else 3 * points(min(n, 6) - 1)\n"
                 "chance(p <- 40d10; sum(points(count(p == f)) for f in 1..10) >= 300)",
                 lambda: folded(d(10).pool(40), 0, lambda s, n: s + (3 ** (min(n, 6) - 2) if n >= 2 else 0)) >= 300,
                 "300 points or more from the sets of `40d10`, by a recursive function"),
        Question("chance(p <- 10d10; (p ++ 3d10)kh3 + count(p == 1) >= 29)",
                 lambda: jointly(lambda p, q: ((p + q).highest(3).sum(), p.keep_outcomes([1]).size()),
                                 lambda best, ones: best + ones >= 29, d(10).pool(10), d(10).pool(3))),
        Question("chance(a <- 7d10; b <- 7d10; (w, l, _) <- duel(a, b); w > l and count(a == 1) == 0)",
                 lambda: jointly(lambda a, b: (a.sort_pair(">", b).size(), a.sort_pair("<", b).size(),
                                               a.keep_outcomes([1]).size()),
                                 lambda won, lost, ones: won > lost and ones == 0, d(10).pool(7), d(10).pool(7))),
        Question("chance(a <- 6d6; b <- 6d6; size(without(a, b)) >= 3 and a > b)",
                 lambda: jointly(lambda a, b: ((a - b).size(), a.sum(), b.sum()),
                                 lambda left, a, b: left >= 3 and a > b, d(6).pool(6), d(6).pool(6))),
        Question("chance((4d6kh3 ++ 4d8kh3 ++ 4d10kh3 ++ 4d12kh3)kh5 >= 42)", best_of_four_keeps),
    ],
    "Endless and unlike dice": [
        # One die need not be followed past the point at which it decides the question alone.
        Question("chance(40d10!! >= 260)", lambda: 40 @ d(10).explode(depth=22).clip(None, 221) >= 260),
        Question("chance(20d10!!kh10 >= 150)", lambda: d(10).explode(depth=14).clip(None, 141).highest(20, 10) >= 150),
        Question(MIX + "chance((won, _, _) <- duel(mix, mix); won >= 5)",
                 lambda: unlike_dice().sort_pair(">", unlike_dice()).size() >= 5),
        Question(MIX + "chance(size(without(mix, mix)) >= 5)", lambda: (unlike_dice() - unlike_dice()).size() >= 5),
    ],
}


def time_ours(question: Question) -> tuple[Fraction, float]:
    """The median of five whole processes."""
    seconds = []
    for _ in range(5):
        start = time.perf_counter()
        done = subprocess.run([BIN / question.day(), "--json"], input=question.text, stdout=subprocess.PIPE, text=True,
                              check=True)
        seconds.append(time.perf_counter() - start)
    return Fraction(json.loads(done.stdout)["answers"][0]["value"]), statistics.median(seconds)


def time_icepool(group: str, row: int) -> tuple[Fraction, float]:
    """The computation alone."""
    start = time.perf_counter()
    chance = GROUPS[group][row].in_icepool().probability(True)
    return chance, time.perf_counter() - start


def main(selected: list[str]) -> None:
    for group, questions in GROUPS.items():
        ratios: list[float] = []
        for row, question in enumerate(questions):
            if selected and not any(part in question.text for part in selected):
                continue
            ours, our_seconds = time_ours(question)
            with multiprocessing.Pool(1) as fresh:  # since Icepool remembers what it has worked out
                theirs, their_seconds = fresh.apply(time_icepool, (group, row))
            if ours != theirs:
                sys.exit(f"the answers to {question.shown()} differ: {float(ours)} and {float(theirs)}")
            if not ratios:
                print(f"### {group}\n\n| question | our ms | ratio |\n|---|--:|--:|")
            ratios.append(their_seconds / our_seconds)
            print(f"| {question.shown()} | {1000 * our_seconds:.1f} | {ratios[-1]:.0f}x |", flush=True)
        if ratios:
            print(f"| the geometric mean | | {statistics.geometric_mean(ratios):.0f}x |\n")


if __name__ == "__main__":
    main(sys.argv[1:])
