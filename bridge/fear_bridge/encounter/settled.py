"""Telling the module ahead of time that initiative has nothing to wait for."""

from random import Random

from ..rules.errors import FearBridgeError
from .draft import MINUTE
from .events import Change, Event, Initiative
from .ledger import Ledger
from .step import Step, step
from .table import Table

AHEAD = 30 * MINUTE


def settled_until(ledger: Ledger, table: Table, event: Event, done: Step) -> int | None:
    """Tries the most that initiative can do, as late as the answer holds: everyone rolls, and the combat begins.

    Only a change at the table is worth it, since nobody waits for those, and only while initiative is still to come.
    """
    if not isinstance(event, Change) or table.combat is None:
        return None
    combatants = [each for each in table.characters if each.combatant]
    if table.combat.round and all(each.has_initiative for each in combatants):
        return None
    ledger, until = done.ledger or ledger, table.now + AHEAD
    rolling = [each.combatant or "" for each in combatants]
    everyone = Initiative(type="initiative", rolling=rolling, begin=True, user=next(iter(ledger.away), ""))
    try:
        # A veto spares building the checks, and still shows that some were due.
        tried = step(ledger, table.model_copy(update={"now": until}), everyone, Random(), event_id="", vetoed=True)
    except FearBridgeError:
        return None
    seen = set(tried.look) <= set(table.views or ())
    return until if seen and not tried.ledger and set(tried.problems) <= set(done.problems) else None
