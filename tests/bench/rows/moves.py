"""What the module adds to the GM's tab when a token moves, among 410 tokens, with walls and range bands."""

import json
from itertools import product

from tests.bench.figures import Figure, Target
from tests.bench.plan import ARMY
from tests.bench.worlds import (
    CLEAR_CHAT,
    added_time,
    calm,
    cast_of,
    figure_id,
    through_gate,
    with_bridge,
    without_module,
)

ROUNDS, MOVES = 11, 20
SCENERY = [{"c": [150 * number, 2100, 150 * number + 100, 2200]} for number in range(49)]
"""Walls that part nobody from a source."""
ACROSS = {"faced": [0, 1900, 8000, 1900], "unseen": [0, 1400, 8000, 1400]}
"""The last wall stands behind the sources, or between them and the party, so that any step could bring on a check."""
BANDS = {"fear-bridge.bands": json.dumps({"extreme": 10_000})}


async def measure(plan):
    for game_id, state in product(plan.games, ACROSS):
        (table,) = plan.encounters(game_id, ARMY, 1)
        cast = cast_of(table, scene={"width": 8000, "walls": [*SCENERY, {"c": ACROSS[state]}]})
        figures = list(cast.figures.values())
        for number, figure in enumerate(figures):
            column, row = divmod(number, 6)
            place = (column + 2, row + 1) if number < ARMY.targets else (number - ARMY.targets + 2, 16)
            figure.token = {"x": 100 * place[0], "y": 100 * place[1]}
        # A move that changes nothing never reaches the link, so one link stands for both.
        async with (
            with_bridge(plan, cast, plan.links[0], drawn=False, settings=BANDS) as game,
            without_module(plan, cast, drawn=False) as plain,
        ):
            await through_gate(game, game.gm)
            await game.gm.eval("async id => { await game.combat.setInitiative(id, 10); }", figures[0].id)
            await calm(game)
            assert len(game.cards()) == (state == "faced")
            await game.gm.eval(CLEAR_CHAT)
            asked = await game.watch_requests()
            before = len(game.table.writes) + len(game.table.messages)
            label = f"{game_id}, sources {state}"
            for name, number in (("a character", 0), ("a source", -1)):
                script = f"id => stopwatch.move(id, {MOVES})"
                added, whole = await added_time(
                    game, plain, script, figure_id(game, number), rounds=ROUNDS, times=MOVES
                )
                target = Target("value", "<", 1)
                yield Figure(f"{label}, {name}", added, "ms more", target, baseline=whole, against="no module")
            await calm(game)
            sent = len(game.table.writes) + len(game.table.messages) + len(await asked())
            moved = 2 * ROUNDS * MOVES
            yield Figure(f"{label}, sent besides {moved} moves", sent - before - moved, "", Target("value", "≤", 0))
