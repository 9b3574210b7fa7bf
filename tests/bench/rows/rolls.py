"""What an adapter adds to a frightened character's roll, from the click to the chat message."""

from tests.bench.figures import Figure, Target
from tests.bench.plan import BATTLE
from tests.bench.worlds import added_time, calm, cast_of, through_gate, with_bridge, without_module

ROUNDS, ROLLS = 21, 10
ROLL = "roll => stopwatch.roll(roll)"
OPEN_SHEET = "async id => { await game.combat.combatants.get(id).actor.sheet.render(true); }"
# Each changes every kind of roll in its game.
PENALTIES = {"afraid", "despair"}


async def measure(plan):
    for game_id in plan.games:
        (table,) = plan.encounters(game_id, BATTLE, 1)
        cast = cast_of(table)
        async with (
            with_bridge(plan, cast, plan.links[0], drawn=False) as game,
            without_module(plan, cast, drawn=False) as plain,
        ):
            await through_gate(game, game.gm)
            await calm(game)
            rows = game.cards()[0]["rows"]
            roller = next(row for row in rows if PENALTIES & {penalty["kind"] for penalty in row["penalties"]})
            combatant = cast[roller["who"]["name"]].id
            for each in (game, plain):
                await each.gm.eval(OPEN_SHEET, combatant)
                await calm(each)
            for name in await game.gm.eval("id => stopwatch.rollsOf(id)", game_id):
                roll = {"gameId": game_id, "name": name, "id": combatant, "times": ROLLS}
                assert await game.gm.eval(ROLL, roll) != await plain.gm.eval(ROLL, roll), "The penalty didn't bite"
                await calm(game)
                added, whole = await added_time(game, plain, ROLL, roll, rounds=ROUNDS, times=ROLLS)
                target = Target("value", "<", 1)
                yield Figure(f"{game_id}, {name}", added, "ms more", target, baseline=whole, against="no module")
