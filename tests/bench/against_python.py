#!/usr/bin/env python3
"""Time real games in `dice` beside the memoised Python that a player might write instead."""

import json
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from pathlib import Path

DICE = Path(__file__).resolve().parents[2] / "build" / "bin" / "dice"
Dice = tuple[int, ...]
Game = tuple[str, str, Callable[[], float]]


@cache
def throws(count: int) -> list[tuple[Dice, float]]:
    """Each sorted throw of so many d6, with its chance."""
    sorted_throws = combinations_with_replacement(range(1, 7), count)
    return [(dice, factorial(count) / prod(map(factorial, Counter(dice).values())) / 6**count)
            for dice in sorted_throws]


@cache
def parts(dice: Dice) -> list[Dice]:
    counts = Counter(dice)
    takings = product(*(range(most + 1) for most in counts.values()))
    return [tuple(face for face, many in zip(counts, taken, strict=True) for _ in range(many)) for taken in takings]


def midnight() -> Game:
    @cache
    def turn(kept: Dice) -> float:
        if len(kept) == 6:
            return sum(kept) - 5 if 1 in kept and 4 in kept else 0
        return sum(p * max(turn(tuple(sorted(kept + k))) for k in parts(dice) if k)
                   for dice, p in throws(6 - len(kept)))

    text = """turn(kept) = if size(kept) == 6 then (if 1 in kept and 4 in kept then sum(kept) - 5 else 0)
  else p <- (6 - size(kept))d6; choose_max(turn(kept ++ k) for k in subsets(p) if size(k) > 0)
mean(turn(0d6))"""
    return "Midnight: the score of one turn", text, lambda: turn(())


def threes() -> Game:
    @cache
    def wins(left: int, room: int) -> float:
        if room < 0 or left == 0:
            return room >= 0
        return sum(
            p * max(wins(left - len(k), room - sum(face for face in k if face != 3)) for k in parts(dice) if k)
            for dice, p in throws(left)
        )

    text = """points(k) = sum(k) - 3 * count(k == 3)
wins(left, room) = if room < 0 or left == 0 then room >= 0
  else p <- (left)d6; choose_max(wins(left - size(k), room - points(k)) for k in subsets(p) if size(k) > 0)
chance(wins(10, 12))"""
    return "Threes with ten dice: staying at 12 or less", text, lambda: wins(10, 12)


def hog() -> Game:
    @cache
    def scores(count: int) -> dict[int, float]:
        totals: defaultdict[int, float] = defaultdict(float)
        for dice, p in throws(count):
            totals[1 if 1 in dice else sum(dice)] += p
        return totals

    @cache
    def wins(me: int, you: int) -> float:
        return max(sum(p * (1 if me + s >= 100 else 1 - wins(you, me + s)) for s, p in scores(n).items())
                   for n in range(1, 11))

    text = """score(n) = p <- (n)d6; if 1 in p then 1 else sum(p)
wins(me, you) = choose_max((s <- score(n); me + s >= 100 or not wins(you, me + s)) for n in 1..10)
chance(wins(0, 0))"""
    return "Hog to 100, for two players", text, lambda: wins(0, 0)


def left_centre_right() -> Game:
    def moves(chips: Dice) -> list[tuple[Dice, float]]:
        found: list[tuple[tuple[int, ...], float]] = []
        n = min(chips[0], 3)
        for left, centre, right in product(range(n + 1), repeat=3):
            if (dots := n - left - centre - right) >= 0:
                ways = comb(n, left) * comb(n - left, centre) * comb(n - left - centre, right) * 3**dots
                found.append(((chips[1] + left, chips[2], chips[3] + right, chips[0] - n + dots), ways / 6**n))
        return found

    def turns() -> float:
        states = [chips for chips in product(range(13), repeat=4) if sum(chips) <= 12 and chips.count(0) < 3]
        steps = {chips: moves(chips) for chips in states}
        means: dict[Dice, float] = {}
        change = 1.0
        while change > 1e-9:
            change = 0
            for chips, after in steps.items():
                mean = 1 + sum(p * means.get(later, 0) for later, p in after)
                change = max(change, mean - means.get(chips, 0))
                means[chips] = mean
        return means[3, 3, 3, 3]

    text = """faces = d{(1, 0, 0), (0, 1, 0), (0, 0, 1), 3 of (0, 0, 0)}
turns(a, b, c, e) = if (a > 0) + (b > 0) + (c > 0) + (e > 0) < 2 then 0
  else (l, m, r) <- min(a, 3) * faces; 1 + turns(b + l, c, e + r, a - l - m - r)
mean(turns(3, 3, 3, 3))"""
    return "Left, Centre, Right for four: its length", text, turns


def ship_captain_crew() -> Game:
    @cache
    def turn(kept: Dice, rolls: int, need: int) -> float:
        return sum(p * choose(tuple(sorted(kept + dice)), rolls, need) for dice, p in throws(5 - len(kept)))

    @cache
    def choose(dice: Dice, rolls: int, need: int) -> float:
        if rolls == 1:
            return {4, 5, 6} <= set(dice) and sum(dice) - 15 >= need
        return max(turn(k, rolls - 1, need) for k in parts(dice))

    text = """turn(kept, rolls, need) = p <- kept ++ (5 - size(kept))d6;
  if rolls == 1 then 4 in p and 5 in p and 6 in p and sum(p) - 15 >= need
  else choose_max(turn(k, rolls - 1, need) for k in subsets(p))
chance(turn(0d6, 3, d10 + 2))"""
    name = "Ship, Captain and Crew: matching a cargo"
    return name, text, lambda: sum(turn((), 3, need) for need in range(3, 13)) / 10


def main() -> None:
    sys.setrecursionlimit(10_000)
    sys.set_int_max_str_digits(0)
    print("| game | our ms | ratio |\n|---|--:|--:|")
    for game in (midnight, threes, hog, left_centre_right, ship_captain_crew):
        name, text, solve = game()
        seconds = []
        for _ in range(5):
            start = time.perf_counter()
            run = subprocess.run([DICE, "--json"], input=text, capture_output=True, text=True, check=True)
            seconds.append(time.perf_counter() - start)
        throws.cache_clear()
        parts.cache_clear()
        start = time.perf_counter()
        expected = solve()
        theirs = time.perf_counter() - start
        if abs(Fraction(json.loads(run.stdout)["answers"][0]["value"]) - Fraction(expected)) > 1e-6 * max(1, expected):
            sys.exit(f"{name}: the answers differ")
        ours = statistics.median(seconds)
        print(f"| {name} | {ours * 1e3:.0f} | {theirs / ours:.1f}x |")


if __name__ == "__main__":
    main()
