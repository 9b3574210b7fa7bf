"""What the module is told ahead of time: that initiative needn't ask, and whose moves can matter."""

from fear_bridge.encounter.table import View
from tests.encounter.tables import creature, samurai
from tests.encounter.world import HOUR, MINUTE, World


def fight(*more, **fields):
    return World("l5r4", samurai("Aki"), samurai("Ben"), creature("Oni"), *more, **fields)


def test_with_nothing_to_fear_initiative_is_settled_for_half_an_hour():
    world = World("l5r4", samurai("Aki"), creature("Rat", rank=0))
    assert world.settled_until() == world.table.now + 30 * MINUTE


def test_it_is_not_settled_until_the_party_has_checked():
    world = fight()
    assert world.settled_until() is None
    world.begin()
    assert world.settled_until()


def test_someone_who_never_checks_unsettles_nothing():
    world = fight(samurai("Chie", standing={"immune": True}))
    world.begin()
    assert world.settled_until()


def test_a_reinforcement_that_nobody_is_watching_is_not_settled():
    world = fight(watched=False)
    world.begin()
    world.add(samurai("Chie"))
    assert world.checked() == ["Aki", "Ben"]
    assert world.send("token").ledger is None
    assert world.settled_until() is None


def test_an_encounter_about_to_lapse_is_not_settled():
    world = fight(watched=False)
    world.begin()
    world.table.now += 3 * HOUR
    assert world.settled_until()
    world.table.now += 45 * MINUTE
    assert world.settled_until() is None


def test_nothing_is_settled_while_a_view_has_yet_to_be_measured():
    assert fight(views={}).settled_until() is None


def test_a_settled_click_writes_nothing_however_long_the_fight_has_been_still():
    world = fight()
    world.begin()
    assert world.wait(HOUR, "initiative", rolling=["c-Aki"]).ledger is None


def test_only_those_whom_a_wall_keeps_from_a_check_are_exposed():
    world = fight(creature("Rat", rank=0), views={"Oni": View(walled_off=["Ben", "Rat"])})
    assert world.send("token").exposed == []
    assert world.begin().exposed == ["Ben"]
    world.table.views = {"Oni": View()}
    assert world.send("token").exposed == []
    assert world.checked() == ["Ben"]


def test_a_source_that_repeats_exposes_them_again_in_the_next_round():
    world = World("l5r4", samurai("Aki"), creature("Oni", source={"repeats": True}), views={"Oni": View()})
    world.begin()
    world.table.views = {"Oni": View(walled_off=["Aki"])}
    assert world.go_to(1).exposed == []
    assert world.go_to(2).exposed == ["Aki"]
