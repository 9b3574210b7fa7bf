"""Who is with the party, as the module is told it."""

from tests.encounter.tables import creature, hero, monster, samurai
from tests.encounter.world import World

PIT = {"id": "pit", "fear": {"level": 2}}


def test_the_encounter_lists_the_partys_side_and_follows_the_gms_word():
    guide = creature("Guide", rank=0, disposition="friendly")
    world = World("l5r4", samurai("Aki", disposition="hostile"), guide, creature("Oni"))
    world.begin()
    assert world.encounter.friends == ["Aki", "Guide"]
    world.send("side", character="Guide", side="hostile")
    assert world.encounter.friends == ["Aki"]


def test_outside_combat_a_friend_who_goes_unreported_stays_one():
    world = World.outside("l5r4", samurai("Aki"), samurai("Ben"))
    world.send("call", situation=PIT)
    assert world.remove("Ben").ledger is None
    assert world.encounter.friends == ["Aki", "Ben"]


def test_a_friend_who_stays_out_of_the_fight_that_their_fear_carries_into_stays_one():
    world = World.outside("l5r4", samurai("Aki"), samurai("Ben"))
    world.send("call", situation=PIT)
    world.table.characters.remove(world["Ben"])
    world.start_combat()
    world.begin()
    assert world.encounter.carried
    assert world.encounter.friends == ["Aki", "Ben"]


def test_an_effect_keys_the_sources_that_still_bite_and_says_whether_it_is_a_boon():
    aki = samurai("Aki", void=1, standing={"answer": "always"})
    world = World("l5r4", aki, creature("Oni"), creature("Ghost", rank=4))
    world.begin()
    assert {kind: world.effect("Aki", kind).boon for kind in ("afraid", "voidSpent")} == {
        "afraid": False,
        "voidSpent": True,
    }
    assert world.effect("Aki", "afraid").sources == [world.key("Oni"), world.key("Ghost")]
    world.change("Ghost", defeated=True)
    assert world.effect("Aki", "afraid").sources == [world.key("Oni")]


def test_a_range_trigger_with_no_band_is_listed_as_engaging():
    world = World("starwars", hero("Kira"), monster(setting={"trigger": "range"}), monster("Wampa"))
    world.begin()
    assert [source.band for source in world.encounter.sources] == ["engaged", None]
