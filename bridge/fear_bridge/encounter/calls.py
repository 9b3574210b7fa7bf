"""The GM's word on sources: calling for a check, and marking one as revealed or fled."""

from ..rules.errors import InputError
from ..rules.fear import Fear, Menace
from .draft import Draft
from .events import Call, MarkSource
from .roster import Roster
from .settings import Situation
from .sources import Presence, Sources


def mark(sources: Sources, event: MarkSource) -> None:
    presence = _known(sources, event.source)
    if event.state == "fled":
        presence.flee()
    else:
        presence.wake(presence.source.members or list(presence.creatures))


def called_sources(draft: Draft, roster: Roster, sources: Sources, call: Call) -> list[tuple[Presence, Fear]]:
    """Wakes what the call names, and gives each with the fear to check against."""
    if call.fear:
        draft.game.allow(call.fear)
    if call.source is not None:
        called = [_wake_source(_known(sources, call.source))]
    elif call.character is not None:
        called = _wake_character(roster, sources, call.character, call.fear)
    elif call.situation:
        return [(_wake_situation(sources, call.situation), call.situation.fear)]
    elif call.fear:
        nameless = Situation(id=call.fear.model_dump_json(), fear=call.fear)
        called = [_wake_situation(sources, nameless)]
    else:
        called = _all_present(draft, sources)
    pairs = [(presence, fear) for presence in called if (fear := call.fear or presence.source.fear)]
    if not pairs:
        raise InputError("source", "nothing there is frightening; say how frightening it is")
    return pairs


def _known(sources: Sources, key: str) -> Presence:
    if (presence := sources.get(key)) is None:
        raise InputError("source", "that source is no longer in the encounter")
    return presence


def _wake_source(presence: Presence) -> Presence:
    # While one zombie is in sight, a call must not give away those that are hidden.
    if not presence.awake:
        presence.wake(presence.source.members or list(presence.creatures))
    if presence.source.state != "present":
        raise InputError("source", f"{presence.source.name} is defeated or gone")
    return presence


def _wake_character(roster: Roster, sources: Sources, character: str, fear: Fear | None) -> list[Presence]:
    figure = roster.named(character, "character")
    if figure.character.defeated:
        raise InputError("character", f"{figure.character.name} is defeated")
    own = [each for each in sources if character in each.creatures and fear in (None, each.source.fear)]
    if fear:
        own = own[:1]
    if fear and not own:
        own = [sources.add_creature(figure, Menace(fear=fear, trigger="action"))]
        own[0].source.called = True
    for presence in own:
        presence.wake([character])
    return own


def _wake_situation(sources: Sources, situation: Situation) -> Presence:
    presence = sources.add_situation(situation)
    presence.source.called = not presence.planned
    presence.wake([])
    return presence


def _all_present(draft: Draft, sources: Sources) -> list[Presence]:
    if draft.combat is None:
        for presence in sources:
            if presence.source.trigger in ("sight", "range"):
                presence.source.members = list(presence.creatures)
                presence.settle()
    present = [each for each in sources if each.source.state == "present"]
    return [each for each in present if each.source.met or each.source.trigger in ("sight", "range")]
