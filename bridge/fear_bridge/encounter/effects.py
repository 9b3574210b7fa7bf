"""From what the tallies hold to what should be on each actor: one net effect of each kind, across encounters."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from ..rules.fear import Penalty
from ..rules.penalties import penalty
from .draft import Draft
from .ledger import Effect, Encounter, Until, Wanted
from .tally import Hold

STATUS = "status"

_until = lru_cache(maxsize=64)(Until)


class _InForce(NamedTuple):
    hold: Hold
    times: int
    encounter: Encounter
    cause: str | None


def _in_force(draft: Draft, actor: str) -> list[_InForce]:
    found = []
    for encounter in draft.ledger.encounters:
        if encounter.paused or (tally := encounter.tallies.get(actor)) is None:
            continue
        sources = draft.sources(encounter)
        for hold in tally.holds:
            source = sources.get(hold.source)
            removed = source is None or source.state in ("fled", "gone")
            if not (hold.span == "source" and removed) and (times := tally.times(hold)):
                # An ally's Boost must not name a source that this character has yet to meet.
                cause = source.public_name if source and source.key in tally.faced and not source.withheld else None
                found.append(_InForce(hold, times, encounter, cause))
    return found


def _net(draft: Draft, in_force: list[_InForce]) -> list[Penalty]:
    """A source counts once however often it was failed, but each check's Boost is its own."""
    by_source: dict[tuple[str, str], Hold] = {}
    by_check: list[Hold] = []
    for each in in_force:
        hold = each.hold
        if hold.span == "check":
            by_check += [hold] * each.times
        elif hold.kind != STATUS and by_source.setdefault((hold.kind, hold.source), hold).value < hold.value:
            by_source[hold.kind, hold.source] = hold
    holds = [*by_source.values(), *by_check]
    return draft.game.net([penalty(hold.kind, hold.value, hold.span) for hold in holds]) if holds else []


def net_penalties(draft: Draft, actor: str) -> list[Penalty]:
    return _net(draft, _in_force(draft, actor))


def end_effects(draft: Draft) -> None:
    """What was dismissed, used up or has expired stays gone, and deleted actors are forgotten."""
    table = draft.table
    for actor in table.missing_actors:
        draft.ledger.actors.pop(actor, None)
        for encounter in draft.ledger.encounters:
            encounter.tallies.pop(actor, None)
    if not table.gone:
        return
    gone = set(table.gone)
    for actor, wanted in list(draft.ledger.actors.items()):
        if ended := {(effect.kind, effect.status) for effect in wanted.effects if effect.id in gone}:
            _end_kinds(draft, actor, ended)
            effects = [effect for effect in wanted.effects if effect.id not in gone]
            draft.ledger.actors[actor] = Wanted(effects=effects, costs=wanted.costs)


def _end_kinds(draft: Draft, actor: str, ended: set[tuple[str, str]]) -> None:
    for encounter in draft.ledger.encounters:
        # The module takes off a lapsed encounter's effects by itself. They must return if it continues.
        if actor in encounter.tallies and not encounter.paused:
            draft.tally(encounter, actor).end(lambda hold: (hold.kind, hold.status) in ended)


def end_round(draft: Draft, encounter: Encounter) -> None:
    def over(hold: Hold) -> bool:
        return hold.span == "round" and hold.round < draft.round

    for actor in [actor for actor, tally in encounter.tallies.items() if any(map(over, tally.holds))]:
        draft.tally(encounter, actor).end(over)


def rally(draft: Draft, actor: str) -> None:
    for tally in draft.tallies(actor):
        tally.end(lambda hold: hold.kind not in draft.game.boons)


def want_effects(draft: Draft) -> None:
    """Brings `Ledger.actors` and the latest card into line with the encounters."""
    ledger = draft.ledger
    live = {id_ for encounter in ledger.encounters for id_ in (encounter.id, *encounter.carried)}
    holders = [actor for each in ledger.encounters for actor, tally in each.tallies.items() if tally.holds]
    for actor in dict.fromkeys([*ledger.actors, *holders]):
        before = ledger.actors.get(actor)
        effects = _effects(draft, actor, _in_force(draft, actor), before.effects if before else [])
        costs = {id_: totals for id_, totals in before.costs.items() if id_ in live} if before else {}
        if effects or costs:
            ledger.actors[actor] = Wanted(effects=effects, costs=costs)
        elif before:
            del ledger.actors[actor]
    if ledger.card and ledger.card.encounter not in live:
        ledger.card = None


def _effects(draft: Draft, actor: str, in_force: list[_InForce], before: list[Effect]) -> list[Effect]:
    groups: dict[tuple[str, str], list[_InForce]] = defaultdict(list)
    for each in in_force:
        groups[each.hold.kind, each.hold.status].append(each)
    values = {(net.kind, ""): net.value for net in _net(draft, in_force)}
    values |= {key: 1 for key in groups if key[0] == STATUS}
    ids = {(effect.kind, effect.status): effect.id for effect in before}
    effects = []
    for (kind, status), value in values.items():
        group = groups[kind, status]
        latest = max(group, key=lambda each: (each.hold.round, each.hold.turn))
        hold = latest.hold
        names = [each.cause for each in group if each.cause]
        effects.append(
            Effect(
                id=ids.get((kind, status)) or draft.new_id("effect", actor, kind, status),
                kind=kind,
                value=value,
                status=status,
                causes=list(dict.fromkeys(names)),
                sources=list(dict.fromkeys(each.hold.source for each in group)),
                boon=kind in draft.game.boons,
                encounters=list(dict.fromkeys(each.encounter.id for each in group)),
                until=_until(span=hold.span, combat=latest.encounter.combat, round=hold.round, turn=hold.turn),
            )
        )
    return effects
