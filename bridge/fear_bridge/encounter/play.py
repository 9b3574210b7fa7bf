"""One event's work on the encounter that it concerns."""

from collections.abc import Collection

from ..rules.errors import InputError
from ..rules.game import Dice
from . import lifetime, questions
from .calls import called_sources, mark
from .card import Unchecked
from .corrections import correct
from .draft import Draft
from .due import Due
from .effects import end_round, rally
from .events import (
    Adjust,
    Answer,
    Call,
    Change,
    Correct,
    Event,
    Initiative,
    MarkSource,
    Proceed,
    Rally,
    Reply,
    SwitchSide,
)
from .ledger import Encounter, Facing, Moment, Question, Source
from .opening import is_open, party_starts
from .prompts import Prompts, welcome_back
from .reach import watchers
from .rolling import roll_card
from .roster import Figure, Roster
from .sources import Sources


class Play:
    """Making one reads the table and takes the GM's word on sources. `run` then does what is due."""

    def __init__(self, draft: Draft, encounter: Encounter, event: Event, replied: Question | None) -> None:
        self._draft = draft
        self._encounter = encounter
        self._event = event
        self._initiative = event if isinstance(event, Initiative) else None
        self._rolling = frozenset(self._initiative.rolling if self._initiative else ())
        yes = isinstance(event, Reply) and event.yes
        over = replied is not None and replied.kind == "encounter_over"
        self._goes_on = over and not yes
        answered = replied if yes and not over else None
        insisted = bool(answered) or isinstance(event, MarkSource | SwitchSide) or party_starts(draft, event)
        self._awake = draft.table.watched or insisted
        self._unplayed = encounter.preparing or not (encounter.tallies or encounter.moment)
        if not encounter.tallies or encounter.preparing:
            encounter.scene = draft.table.active_scene
        self._open = is_open(draft, encounter, event)
        if isinstance(event, SwitchSide):
            encounter.sides = encounter.sides | {event.character: event.side}
        unreported = self._carry(answered)
        self._roster = Roster(draft, encounter)
        self._sources = Sources(draft, encounter, self._roster, unreported)
        self._called = called_sources(draft, self._roster, self._sources, event) if isinstance(event, Call) else []
        if isinstance(event, MarkSource):
            mark(self._sources, event)
        if answered and answered.source and (presence := self._sources.get(answered.source)):
            if answered.kind == "source_gone":
                presence.flee()
            else:
                presence.source.confirmed = True

    def look(self) -> list[str]:
        if self._draft.table.views is None:
            return []
        return list(dict.fromkeys(id_ for presence in self._sources for id_ in watchers(presence)))

    def run(self, dice: Dice, *, vetoed: bool) -> Due | None:
        draft, encounter, event = self._draft, self._encounter, self._event
        # Sources first: a check is built on the penalties that are in force now.
        encounter.sources = self._sources.stored()
        end_round(draft, encounter)
        if isinstance(event, Rally):
            rally(draft, event.actor)
        if self._initiative:
            welcome_back(draft, [self._initiative.user])
        due = None
        if isinstance(event, Correct):
            # A step makes one card, so whatever else is due waits for the next.
            correct(draft, self._roster, event, dice)
        else:
            due = Due(draft, encounter, self._roster, self._sources)
            unmet = [each.source for each in self._sources if not each.source.met]
            self._run_moment(due, dice, vetoed=vetoed)
            self._note_meetings(due, unmet)
        encounter.sources = self._sources.stored()
        members = [id_ for source in encounter.sources for id_ in source.members]
        waiting = [facing.who.id for facing in encounter.moment.facings] if encounter.moment else []
        combatants = {figure.id for figure in self._roster.in_play if draft.combat}
        encounter.characters = [id_ for id_ in dict.fromkeys(members + waiting) if id_ not in combatants]
        in_play = self._open and self._awake
        played = in_play or isinstance(event, Call) or draft.combat is None or bool(encounter.carried)
        encounter.preparing = self._unplayed and not played and bool(encounter.tallies or encounter.moment)
        questions.ask(draft, encounter, self._roster, self._sources, in_play=in_play, goes_on=self._goes_on)
        return due

    def note_progress(self) -> None:
        questions.note_progress(self._draft, self._encounter, self._roster, self._sources, opened=self._open)
        self._encounter.friends = self._roster.friends(self._encounter.friends)

    def _note_meetings(self, due: Due, unmet: list[Source]) -> None:
        for source in (source for source in unmet if source.met):
            source.met_at, source.withheld = self._draft.table.now, True
        if withheld := [each.source for each in self._sources if each.source.withheld]:
            entries: list[Facing | Unchecked] = [*due.facings.values(), *due.excused.values()]
            public = {entry.source for entry in entries if not entry.who.private}
            for source in withheld:
                source.withheld = source.key not in public

    def _carry(self, answered: Question | None) -> Collection[str]:
        draft = self._draft
        if answered and answered.kind == "carry_over" and (outside := draft.find(None)):
            return lifetime.carry(draft, outside, self._encounter)
        opening = self._initiative or (isinstance(self._event, Change) and draft.round == 1)
        return lifetime.offer_outside_fear(draft, self._encounter) if self._open and self._awake and opening else ()

    def _targets(self) -> list[Figure]:
        """Preparation is not play: until the combat opens, or while nobody is looking, only those rolling check."""
        if self._open and self._awake:
            return self._roster.in_play
        return [figure for figure in self._roster.in_play if figure.character.combatant in self._rolling]

    def _run_moment(self, due: Due, dice: Dice, *, vetoed: bool) -> None:
        draft, encounter, event = self._draft, self._encounter, self._event
        before = encounter.moment
        prompts = Prompts(draft, self._roster, before)
        reviewing = draft.table.mode == "review" and (before is None or before.stage == "review")
        hurry = False
        if before and isinstance(event, Adjust | Answer | Proceed) and event.moment == before.id:
            if isinstance(event, Answer):
                prompts.answer(event, due.facings.values())
            elif isinstance(event, Adjust):
                if before.stage != "review":
                    raise InputError("review", "these checks have already been confirmed")
                due.adjust(event)
            elif event.skip:
                due.skip_waiting()
            else:
                hurry, reviewing = before.stage == "asking", False
        if isinstance(event, Call):
            due.call(event, self._called)
        quiet = lifetime.quiet_sources(draft, self._initiative)
        if targets := self._targets():
            due.find(targets, quiet)
        if vetoed:
            due.skip_wanted()
        else:
            due.build()
        if isinstance(event, Call) and event.again and not (vetoed or due.facings or due.excused):
            raise InputError("targets", "there is nobody here for it to frighten")
        moment_id = before.id if before else draft.new_id("moment")
        asked = [] if reviewing and before is None else prompts.ask(due.facings.values(), due.joined)
        if reviewing:
            asked = [prompt for prompt in asked if prompt.answered]
        if due.facings and (reviewing or not (hurry or all(prompt.answered for prompt in asked))):
            encounter.moment = Moment(
                id=moment_id,
                stage="review" if reviewing else "asking",
                causes=due.causes(),
                facings=list(due.facings.values()),
                prompts=asked,
                unchecked=due.unchecked(),
            )
            if due.joined:
                lifetime.keep_alive(draft, encounter, writing=True)
            return
        encounter.moment = None
        if due.facings or any(each.reason != "dropped" for each in due.excused.values()):
            roll_card(draft, encounter, self._roster, due, dice, card_id=moment_id, rolling=self._rolling)
            prompts.finish()
