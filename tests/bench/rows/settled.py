"""The GM's click on initiative when fear is settled, or there is none, beside a world without the module."""

from dataclasses import replace
from statistics import median

from tests.bench.figures import Figure, Target
from tests.bench.worlds import calm, cast_of, figure_id, recast, through_gate, with_bridge, without_module

CLICKS = 5
ADDED = Target("value", "<", 10)
ASKED = "just after a change"
"""The table has changed too lately for the bridge to have heard, so it must be asked."""
ROLLED = "async ([id, initiative]) => { await game.combat.combatants.get(id).update({initiative}); }"


async def measure(plan):
    for game_id in plan.games:
        for size in plan.sizes:
            (table,) = plan.encounters(game_id, size, 1)
            async with without_module(plan, cast_of(table), drawn=False) as game:
                plain, _ = await _clicks(game)
            for link in plan.links:
                async with with_bridge(plan, cast_of(table, frightening=False), link, drawn=False) as game:
                    results = {"nothing to fear": await _clicks(game)}
                    assert not game.cards()
                    await recast(game, cast_of(table))
                    await through_gate(game, game.gm)
                    await calm(game)
                    results["settled"] = await _clicks(game)
                    results[ASKED] = await _clicks(game, in_haste=True)
                    assert [len(card["rows"]) for card in game.cards()] == [size.checks]
                for name, (took, writes) in results.items():
                    label, target = f"{game_id} {link} {size}, {name}", replace(ADDED, aim=name == ASKED)
                    yield Figure(label, took - plain, "ms more", target, baseline=plain, against="no module")
                    yield Figure(label, writes, "writes", Target("value", "≤", 0))


async def _clicks(game, *, in_haste=False):
    """As in play, one combatant after another, each of whose initiative is stored before the next click."""
    times, writes = [], 0
    for number in range(1, CLICKS + 1):
        if in_haste:
            await game.gm.eval(ROLLED, [figure_id(game, number), None])
        before = len(game.table.writes)
        times.append(await through_gate(game, game.gm, number))
        await game.table.settle()
        writes += len(game.table.writes) - before
        await game.gm.eval(ROLLED, [figure_id(game, number), 10])
        await calm(game)
    return median(times), writes
