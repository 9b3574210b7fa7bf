from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest
from icepool import d10

from fear_bridge.rules.l5r4.check import L5RCheck
from fear_bridge.rules.l5r4.odds import chances
from tests.rules.builders import L5R


def check(rolled, kept, tn, honor=0, bonus=0):
    return L5RCheck(rank=1, rolled=rolled, kept=kept, bonus=bonus, honor=honor, tn=tn)


@pytest.mark.parametrize(("rolled", "kept"), [(1, 1), (2, 1), (2, 2), (3, 1), (3, 2), (3, 3)])
def test_the_odds_equal_an_enumeration_of_every_roll(rolled, kept):
    # A die that reaches 30 passes alone, so 31 stands for every such total.
    die = {total: Fraction(1, 10 ** (total // 10 + 1)) for total in range(1, 30) if total % 10} | {
        31: Fraction(1, 1000)
    }
    rolls = Counter()
    for faces in product(die, repeat=rolled):
        rolls[tuple(sorted(faces))] += prod(die[face] for face in faces)
    for tn in (5, 14, 22, 23, 33):
        asked = check(rolled, kept, tn, honor=2, bonus=1)
        results = [(L5R.judge(asked, faces), chance) for faces, chance in rolls.items()]
        assert chances(asked) == {
            "pass": sum(chance for result, chance in results if result.passed),
            "overwhelmed": sum(chance for result, chance in results if result.overwhelmed),
        }


@pytest.mark.parametrize(("rolled", "kept", "tn"), [(6, 4, 35), (10, 2, 45), (10, 5, 55), (7, 7, 40)])
def test_large_pools_agree_with_icepools_own_exploding_dice(rolled, kept, tn):
    total = d10.explode(depth=tn // 10).highest(rolled, kept)
    assert chances(check(rolled, kept, tn))["pass"] == total.probability(">=", tn)


def test_no_explosion_is_cut_off():
    assert chances(check(1, 1, 200))["pass"] == Fraction(1, 10**20)


def test_the_roller_agrees_with_the_odds():
    asked, dice = check(5, 3, 35, honor=3), Random(1)
    results = [L5R.judge(asked, L5R.roll(asked, dice)) for _ in range(10_000)]
    seen = {
        "pass": sum(r.passed for r in results) / 10_000,
        "overwhelmed": sum(r.overwhelmed for r in results) / 10_000,
    }
    assert seen == pytest.approx(L5R.odds(asked).chances, abs=0.015)
