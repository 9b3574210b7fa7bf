"""Whom a source frightens: sides, triggers, walls and range bands."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from ..rules.fear import Band, Trigger
from .card import Reason
from .draft import Draft
from .likeness import Member
from .roster import Figure
from .sources import Presence
from .table import Disposition, View

DISTANCE = {band: index for index, band in enumerate(get_args(Band))}


@dataclass
class _Threat:
    side: Disposition
    trigger: Trigger
    repeats: bool
    band: Band | None = None
    view: View | None = None

    @cached_property
    def walled_off(self) -> frozenset[str]:
        return frozenset(self.view.walled_off if self.view else ())


def _trigger(presence: Presence, member: Member) -> Trigger:
    trigger = member.menace.trigger
    return "sight" if trigger == "unclear" and presence.source.confirmed else trigger


def _sets_off(trigger: Trigger, *, measured: bool) -> bool:
    return trigger == "sight" or (trigger == "range" and measured)


def watchers(presence: Presence) -> Iterator[str]:
    """The members whose views can matter."""
    for member in presence.awake:
        if _trigger(presence, member) in ("sight", "range") or member.menace.band or member.repeats:
            yield member.figure.id


class Reach:
    """How far one source's fear goes, by itself or when it is `called`. `quiet` members start no checks."""

    def __init__(self, draft: Draft, presence: Presence, *, called: bool = False, quiet: Collection[str] = ()) -> None:
        self._called = called
        source, views = presence.source, draft.table.views or {}
        threats: dict[object, _Threat] = {}
        if source.situation:
            threats[None] = _Threat("hostile", "action" if source.key in quiet else source.trigger, source.repeats)
        for member in presence.awake:
            figure = member.figure
            dying = figure.character.lethal_wounds and not presence.fights_on
            if (figure.side == "neutral" or dying) and not called:
                continue
            side = "hostile" if figure.side == "neutral" else figure.side
            trigger = "action" if figure.id in quiet else _trigger(presence, member)
            band = member.menace.reach
            # Members with no view of their own are all alike, so a horde costs no more than one.
            view = views.get(figure.id)
            terms = side, trigger, member.repeats, band
            threats[terms, view and figure.id] = _Threat(*terms, view)
        self._threats = list(threats.values())

    def opposes(self, side: Disposition) -> bool:
        return any(threat.side != side for threat in self._threats)

    def obstacle(self, target: Figure, *, again: bool = False) -> Reason | None:
        """What keeps it from frightening the target now. `again`: its trigger has been met once already."""
        reason: Reason = "same_side"
        for threat in self._threats:
            if threat.side == target.side:
                continue
            bands = threat.view.bands if threat.view else None
            measured = threat.band is not None and bands is not None
            if not self._called and target.id in threat.walled_off:
                reason = "walled_off"
            elif measured and DISTANCE.get((bands or {}).get(target.id), len(DISTANCE)) > DISTANCE[threat.band]:
                reason = "out_of_range"
            elif self._called or (threat.repeats if again else _sets_off(threat.trigger, measured=measured)):
                return None
            else:
                reason = "out_of_range"
        return reason
