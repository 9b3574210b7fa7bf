from fractions import Fraction
from itertools import product
from random import Random

import pytest

from fear_bridge.rules.starwars.check import StarWarsCheck, StarWarsPool
from fear_bridge.rules.starwars.dice import FACES
from fear_bridge.rules.starwars.odds import chances
from tests.rules.builders import STARWARS, face, smuggler


def shares(results):
    return {
        "pass": Fraction(sum(result.passed for result in results), len(results)),
        "despair": Fraction(sum(result.despairs > 0 for result in results), len(results)),
        "may_stagger": Fraction(sum(result.advantages <= -3 for result in results), len(results)),
    }


@pytest.mark.parametrize(
    ("pool", "symbols"),
    [
        ({"proficiency": 1, "challenge": 1, "difficulty": 1, "setback": 1}, {}),
        ({"ability": 1, "boost": 1, "difficulty": 2}, {}),
        ({"ability": 1, "challenge": 2}, {"successes": 1, "advantages": -1, "triumphs": 1}),
        ({"ability": 2}, {"despairs": 1}),
        ({}, {}),
    ],
)
def test_the_odds_equal_an_enumeration_of_every_roll(pool, symbols):
    check = StarWarsCheck(skill="discipline", pool=StarWarsPool(**pool), **symbols)
    rolls = product(*(range(1, len(FACES[kind]) + 1) for kind in check.pool.dice))
    assert chances(check) == shares([STARWARS.judge(check, faces) for faces in rolls])


def test_the_roller_agrees_with_the_odds():
    check, dice = face(STARWARS, smuggler(), 4, 3, boost=1, setback=1), Random(1)
    results = [STARWARS.judge(check, STARWARS.roll(check, dice)) for _ in range(6000)]
    assert shares(results) == pytest.approx(STARWARS.odds(check).chances, abs=0.02)


def test_the_largest_pool_is_exact():
    check = StarWarsCheck(skill="discipline", pool=StarWarsPool(proficiency=25, challenge=25))
    assert chances(check)["despair"] == 1 - Fraction(11, 12) ** 25
