"""`fear-bridge odds`: exact chances, for one check or across every Rank or difficulty."""

import json
from collections.abc import Mapping, Sequence

from cyclopts import App

from ..rules.fear import Fear
from ..rules.l5r4.check import MAX_RANK
from ..rules.l5r4.game import L5R
from ..rules.starwars.check import StarWarsPool
from ..rules.starwars.difficulty import MAX_DIFFICULTY, NAMES
from ..rules.starwars.game import StarWars
from .checks.l5r4 import L5ROptions
from .checks.options import AsJson, no_game
from .checks.starwars import StarWarsOptions

app = App(name="odds", help="Show the exact chances of a fear check.")
app.default(no_game)

NO_CHECK = {"pass": 1.0, "despair": 0.0, "may_stagger": 0.0}


@app.command(name="l5r4", help="Legend of the Five Rings, 4th edition. With no Rank, a table of all ten.")
def l5r4(*, options: L5ROptions, as_json: AsJson = False) -> None:
    game, given = L5R({}, ""), options.fear()
    facts, rows = [], []
    for fear in [given] if given else [Fear(level=rank) for rank in range(1, MAX_RANK + 1)]:
        check = options.check(fear)
        chances = game.odds(check).chances
        facts.append({"rank": check.rank, "pool": str(check.pool), "honor": check.honor, "tn": check.tn, **chances})
        roll = f"{check.pool} + {check.honor} Honor"
        rows.append({"Fear": str(check.rank), "Roll": roll, "TN": str(check.tn), **_percentages(chances)})
    _show(facts, rows, as_json=as_json)


@app.command(name="starwars", help="Star Wars: Edge of the Empire. With no difficulty, a table of all five.")
def starwars(*, options: StarWarsOptions, as_json: AsJson = False) -> None:
    game, given = StarWars({}, ""), options.fear()
    facts, rows = [], []
    for fear in [given] if given else [options.upgraded(Fear(level=n)) for n in range(1, MAX_DIFFICULTY + 1)]:
        check = options.check(game, fear)
        chances = game.odds(check).chances if check else NO_CHECK
        pool = check.pool if check else StarWarsPool()
        facts.append({"difficulty": fear.level, "upgrades": fear.upgrades, "pool": pool.model_dump(), **chances})
        against = str(StarWarsPool(challenge=pool.challenge, difficulty=pool.difficulty)) or "no check needed"
        rows.append({"Fear": NAMES[fear.level - 1].title(), "Against": against, **_percentages(chances)})
    _show(facts, rows, as_json=as_json)


def _percentages(chances: Mapping[str, float]) -> dict[str, str]:
    return {name.replace("_", " ").capitalize(): _percentage(chance) for name, chance in chances.items()}


def _percentage(chance: float) -> str:
    """Rounding never makes the unlikely look impossible, or the likely certain."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{chance:.1%}"


def _show(facts: Sequence[Mapping[str, object]], rows: Sequence[Mapping[str, str]], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(facts[0] if len(facts) == 1 else {"table": facts}))
        return
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table

    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading, cell in rows[0].items():
        table.add_column(heading, justify="right" if cell.endswith("%") or cell.isdigit() else "left")
    for row in rows:
        table.add_row(*row.values())
    Console().print(table)
