import pytest

from tests.support.cast import dark_lord_fight, oni_fight

WINDOW = "#fear-bridge-self-test"
KINDS = ["Actor", "Scene", "Combat", "JournalEntry", "ChatMessage"]


async def run(tab):
    await tab.page.click(f"{WINDOW} [data-action=run]")
    await tab.page.wait_for_selector(f"{WINDOW} [data-action=run]:enabled + [data-action=copy]", timeout=90_000)
    rows = "rows => Object.fromEntries(rows.map(row => [row.dataset.trial, row.dataset.outcome]))"
    return await tab.page.eval_on_selector_all(f"{WINDOW} [data-trial]", rows)


@pytest.mark.parametrize(("cast", "generation"), [(oni_fight, 13), (dark_lord_fight, 14)])
async def test_the_self_test_passes_cleans_up_and_notices_what_is_broken(play, cast, generation):
    game = await play(cast(), players=0, generation=generation)
    gm, table = game.gm, game.table
    world = [table.all(kind) for kind in KINDS]
    await gm.page.click("#sidebar-tabs [data-tab=settings]")
    await gm.page.click("#settings [data-app=configure]")
    await gm.page.click("#settings-config [data-key='fear-bridge.selfTest']")

    outcomes = await run(gm)
    report = await gm.page.input_value(f"{WINDOW} textarea")
    assert list(outcomes.values()) == ["passed"] * 11, report
    assert f"Foundry {generation}." in report
    await game.quiet()
    assert [table.all(kind) for kind in KINDS] == world

    await game.bridge.stop()
    await game.led(connected=False)
    await gm.eval("() => { CONFIG.Combat.documentClass.prototype.startCombat = async () => {}; }")
    table.refuse({"action": "create", "type": "ActiveEffect"}, times=None)
    unsound = {trial: outcome for trial, outcome in (await run(gm)).items() if outcome != "passed"}
    assert unsound == dict.fromkeys(["gate", "linked", "unlinked", "together", "penalty"], "failed") | {
        "dice": "skipped"
    }
    assert [table.all(kind) for kind in KINDS] == world
