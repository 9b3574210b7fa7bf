"""A click on one initiative, or on Roll All, until the gate opens, with a modelled 50 ms on every write."""

import asyncio
from dataclasses import replace
from itertools import product
from statistics import median

from tests.bench.figures import Figure, Target, shown
from tests.bench.plan import ARMY, BATTLE, PARTY
from tests.bench.worlds import calm, cast_of, figure_id, recast, with_bridge, without_module

LATENCY = 0.05
SAMPLES = {PARTY: 5, BATTLE: 3, ARMY: 1}
GENERATIONS = {PARTY: (13, 14), BATTLE: (13, 14), ARMY: (13,)}
FASTER = {PARTY: [Target("speed-up", "≥", 2)], BATTLE: [Target("speed-up", "≥", 10)], ARMY: []}
DICE = {"proficiency": "p", "ability": "a", "boost": "b", "challenge": "c", "difficulty": "i", "setback": "s"}


async def measure(plan):
    for game_id, size in product(plan.games, plan.sizes):
        for generation in GENERATIONS[size]:
            async for figure in _measure(plan, game_id, size, generation):
                yield figure


async def _measure(plan, game_id, size, generation):
    *casts, spare = map(cast_of, plan.encounters(game_id, size, SAMPLES[size] + 1))
    options = {"drawn": size != ARMY, "generation": generation}
    one_by_one = None
    for link in plan.links:
        async with with_bridge(plan, casts[0], link, **options) as game:
            times, wholes = zip(*await _each_fight(game, casts, _click), strict=True)
            cards = game.cards()
            assert [len(card["rows"]) for card in cards] == [size.checks] * len(casts)
            await recast(game, spare)
            waves = await _writes_in_sequence(game)
            await recast(game, casts[0])
            roll_all = await _each_fight(game, casts, _roll_all)
        # The seed gives both links the same dice, so they share a baseline.
        one_by_one = one_by_one or median(await _one_by_one(plan, casts, cards, options))
        label, beside = f"{game_id} v{generation} {link} {size}", {"baseline": one_by_one, "against": "one by one"}
        note = f"the tab's first: {shown(times[0])}; the whole table's effects: {shown(median(wholes))}"
        yield Figure(label, median(times), "ms", *FASTER[size], **beside, note=note)
        # Before v14, Foundry has no way to write the effects of several actors at once.
        targets = [replace(target, aim=generation < 14 and size == BATTLE) for target in FASTER[size]]
        yield Figure(f"{label}, Roll All", median(roll_all), "ms", *targets, **beside)
        writes = median(sum(1 + each["failed"] for each in _characters(card)) for card in cards)
        yield Figure(
            f"{label}, writes in sequence", waves, "", Target("value", "≤", 3), baseline=writes, against="one by one"
        )


def _click(game, number):
    """Another character's die in each fight, since what the roller is given decides how long they wait."""
    return game.players[0].eval("id => stopwatch.gateAndCheck(id)", figure_id(game, number))


def _roll_all(game, _number):
    return game.gm.eval("stopwatch.rollAll()")


async def _each_fight(game, casts, check):
    times = []
    for number, cast in enumerate(casts):
        if number:
            await recast(game, cast)
        game.table.latency = LATENCY
        times.append(await check(game, number))
        game.table.latency = 0
        await calm(game)
    return times


async def _writes_in_sequence(game):
    """Holds every write until the table is still, lets them all go, and counts how often that takes."""
    table, pauses = game.table, []

    def catch(_write):
        """A pause holds one write, so each leaves another for the next."""
        if not opening.done():
            pauses.append(table.pause(catch))
        return not opening.done()

    pauses.append(table.pause(catch))
    # Roll All waits for the most: someone among them all has a cost to pay, if anyone does.
    opening = asyncio.create_task(_roll_all(game, 0))
    waves = 0
    while True:
        await table.until(lambda: opening.done() or any(pause.holding() for pause in pauses), timeout=30)
        await table.settle()
        # Long enough for a gate that needs no more writes to open.
        await asyncio.wait([opening], timeout=0.1)
        opened = opening.done()
        for pause in [pause for pause in pauses if pause.holding()]:
            pause.release()
        if opened:
            await opening
            await calm(game)
            return waves
        waves += 1


def _characters(card):
    """The same pools as on a card, and the same people failing."""
    characters = {}
    for row in card["rows"]:
        uuid, check = row["who"]["actor"], row["check"]
        character = characters.setdefault(uuid, {"uuid": uuid, "formulas": [], "failed": False})
        character["failed"] |= not row["passed"]
        character["formulas"].append(
            "+".join(f"{count}d{DICE[kind]}" for kind, count in check["pool"].items() if count)
            if "pool" in check
            else f"{check['rolled']}d10k{check['kept']}x10+{check['honor']}"
        )
    return list(characters.values())


async def _one_by_one(plan, casts, cards, options):
    async with without_module(plan, casts[0], **options) as game:
        script = "characters => stopwatch.oneByOne(characters)"
        return await _each_fight(game, casts, lambda game, number: game.gm.eval(script, _characters(cards[number])))
