"""`fear-bridge roll`: one check. It prints plain lines, because importing rich would take longer than all the rest."""

import json
from collections.abc import Iterator, Mapping
from itertools import groupby

from cyclopts import App

from ..rules.errors import InputError
from ..rules.fear import Fear
from ..rules.game import Aftermath
from ..rules.l5r4.game import L5R
from ..rules.penalties import amount
from ..rules.starwars.check import StarWarsPool, StarWarsResult
from ..rules.starwars.difficulty import NAMES
from ..rules.starwars.game import StarWars
from .checks.l5r4 import L5ROptions
from .checks.options import AsJson, DiceOptions, no_game
from .checks.starwars import StarWarsOptions

app = App(name="roll", help="Roll one fear check.")
app.default(no_game)

ROLLED = DiceOptions()


@app.command(name="l5r4", help="Legend of the Five Rings, 4th edition.")
def l5r4(*, options: L5ROptions, dice: DiceOptions = ROLLED, as_json: AsJson = False) -> None:
    fear = options.fear()
    if fear is None:
        raise InputError("--rank", "is needed: a Fear Rank from 1 to 10, or else --ability with a stat block's text")
    game, check = L5R({}, ""), options.check(fear)
    result = dice.throw(game, check)
    after = game.aftermath(check, result, earlier=frozenset(), choices={}, forced=None, unlimited=False)
    penalty = amount(after.penalties, "afraid")
    if as_json:
        facts = {"rank": check.rank, "pool": str(check.pool), "honor": check.honor, "tn": check.tn, "penalty": penalty}
        print(json.dumps(facts | result.model_dump()))
        return

    faces = (str(face) if kept else f"({face})" for face, kept in zip(result.faces, result.kept, strict=True))
    lines = {
        "Check": f"Fear {check.rank}: {check.pool} + {check.honor} Honor against TN {check.tn}",
        "Dice": " ".join(faces),
        "Total": str(result.total),
        "Result": "Passed" if result.passed else f"Failed by {check.tn - result.total}",
    }
    if penalty:
        lines["Afraid"] = f"-{penalty}k0 on all rolls, until the encounter ends or the source is gone"
    if result.overwhelmed:
        lines["Overwhelmed"] = "flees or cowers, as the GM picks"
    _show(lines)


@app.command(name="starwars", help="Star Wars: Edge of the Empire and its sister games.")
def starwars(*, options: StarWarsOptions, dice: DiceOptions = ROLLED, as_json: AsJson = False) -> None:
    fear = options.fear()
    if fear is None:
        raise InputError("--difficulty", "is needed: 1 to 5 or its name, or else --ability with a stat block's text")
    game = StarWars({}, "")
    check = options.check(game, fear)
    if check:
        result = dice.throw(game, check)
        after = game.aftermath(check, result, earlier=frozenset(), choices={}, forced=None, unlimited=False)
    else:
        result = StarWarsResult(dice=[], successes=0, advantages=0, triumphs=0, despairs=0, passed=True)
        after = Aftermath(passed=True)

    if as_json:
        facts = {
            "difficulty": fear.level,
            "upgrades": fear.upgrades,
            "check_needed": check is not None,
            "pool": (check.pool if check else StarWarsPool()).model_dump(),
            "faces": [die.face for die in result.dice],
            "setback": amount(after.penalties, "setback"),
            "strain": after.costs.get("strain", 0),
            "may_stagger": "threat" in after.options,
            "difficulty_increase": amount(after.penalties, "despair"),
            "boosts": amount(after.penalties + after.gifts, "boost"),
        }
        print(json.dumps(facts | result.model_dump()))
    elif check:
        _show({"Check": f"{_title(fear)}: {check.pool}", **dict(_symbols(result)), **dict(_effects(result, after))})
    else:
        _show({"Check": _title(fear), "Result": "No check is needed: Confidence lowers the difficulty to nothing"})


def _title(fear: Fear) -> str:
    upgrades = {0: "", 1: ", upgraded once", 2: ", upgraded twice"}.get(
        fear.upgrades, f", upgraded {fear.upgrades} times"
    )
    return NAMES[fear.level - 1].title() + upgrades


def _symbols(result: StarWarsResult) -> Iterator[tuple[str, str]]:
    for kind, dice in groupby(result.dice, key=lambda die: die.kind):
        yield kind.title(), ", ".join(f"{die.face} ({' + '.join(die.symbols).title() or 'blank'})" for die in dice)
    net = {
        "Success" if result.successes > 0 else "Failure": abs(result.successes),
        "Advantage" if result.advantages > 0 else "Threat": abs(result.advantages),
        "Triumph": result.triumphs,
        "Despair": result.despairs,
    }
    symbols = ", ".join(f"{count} {symbol}" for symbol, count in net.items() if count) or "no symbols left"
    yield "Result", f"{'Passed' if result.passed else 'Failed'} with {symbols}"


def _effects(result: StarWarsResult, after: Aftermath) -> Iterator[tuple[str, str]]:
    if amount(after.penalties, "setback"):
        yield "Failure", "one Setback on each action for the encounter"
    if "threat" in after.occasions:
        stagger = ", or staggered for the first turn instead" if "threat" in after.options else ""
        yield "Threat", f"{after.costs.get('strain', 'no')} strain{stagger}"
    if amount(after.penalties, "despair"):
        yield "Despair", "all checks are one difficulty harder for the encounter"
    if amount(after.penalties, "boost"):
        allies = {0: "", 1: ", and one for an ally"}.get(
            len(after.gifts), f", and one each for {len(after.gifts)} allies"
        )
        yield "Advantage", f"one Boost on the first check{allies}"
    if result.triumphs:
        yield "Triumph", "clears earlier fear penalties, or spares further fear checks this encounter"


def _show(lines: Mapping[str, str]) -> None:
    for label, line in lines.items():
        print(f"{label:<13}{line}")
