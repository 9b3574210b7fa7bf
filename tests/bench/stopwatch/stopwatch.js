// What the benchmark does inside a tab. It loads before Fear Bridge, so it sits between the gate and the game system.

let onOpen;
let systemInitiative;

Hooks.once("setup", () => {
  const { prototype } = CONFIG.Combat.documentClass;
  systemInitiative = prototype.rollInitiative;
  prototype.rollInitiative = async () => onOpen();
});

const nextHook = (name) => new Promise((resolve) => Hooks.once(name, (...args) => resolve(args)));
const nextTask = () => new Promise((resolve) => setTimeout(resolve));
const elementOf = (html) => (html instanceof HTMLElement ? html : html[0]);

async function pressInDialog(hook, open, button) {
  const shown = nextHook(hook);
  open();
  const [, element] = await shown;
  await nextTask();
  elementOf(element).querySelector(button).click();
}

function clickOnSheet(actor, selector, keys) {
  const root = elementOf(actor.sheet.element);
  root.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true, ...keys }));
}

const TRAIT = "[data-action=roll-trait]";
const ROLLS = {
  l5r4: {
    "sheet roll": (actor) => pressInDialog("renderDialogV2", () => clickOnSheet(actor, TRAIT), "[data-action=ok]"),
    "sheet roll with no dialog": (actor) => clickOnSheet(actor, TRAIT, { shiftKey: true }),
    initiative: (_actor, id) => systemInitiative.call(game.combat, [id]),
  },
  starwars: {
    "sheet roll": (actor) =>
      pressInDialog("renderRollBuilderFFG", () => clickOnSheet(actor, "[data-ability=Cool] .roll-button"), ".btn"),
    initiative: (_actor, id) =>
      pressInDialog("renderDialog", () => systemInitiative.call(game.combat, [id]), "[data-button=one]"),
  },
};

function untilOpen(selector) {
  const button = document.querySelector(`#combat ${selector}`);
  return new Promise((resolve) => {
    const began = performance.now();
    onOpen = () => resolve(performance.now() - began);
    button.click();
  });
}

globalThis.stopwatch = {
  /** Milliseconds from a click on a combatant's die until the game system is asked to roll. */
  gate: (id) => untilOpen(`[data-combatant-id=${id}] [data-action=rollInitiative]`),

  rollAll: () => untilOpen("[data-action=rollAll]"),

  /** The same, and also until this tab hears that everyone has their effects and has paid. */
  gateAndCheck(id) {
    const began = performance.now();
    return Promise.all([this.gate(id), nextHook("fear-bridge.check").then(() => performance.now() - began)]);
  },

  /** Milliseconds to check each character in turn: one message with all their dice, and one effect if any failed. */
  async oneByOne(characters) {
    const began = performance.now();
    for (const { uuid, formulas, failed } of characters) {
      const actor = fromUuidSync(uuid);
      const rolls = await Promise.all(formulas.map((formula) => new (game.ffg?.RollFFG ?? Roll)(formula).evaluate()));
      await ChatMessage.create({ speaker: { alias: actor.name }, content: "<p>Fear</p>", rolls });
      if (failed) await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Afraid" }]);
    }
    return performance.now() - began;
  },

  /** The stand-in draws its whole tracker and map anew for each write, which among 400 tokens buries all else. */
  stopDrawing() {
    for (const app of [ui.combat, ui.actors, ui.nav]) app.render = async () => app;
    canvas.tokens.refresh = () => {};
    for (const { element } of [canvas, ui.combat]) element.style.display = "none";
  },

  /** A step to the side and back, so many times. */
  async move(id, times) {
    const token = canvas.scene.tokens.get(id);
    for (let done = 0; done < times; done++) await token.update({ x: token.x + (done % 2 ? -100 : 100) });
  },

  rollsOf: (gameId) => Object.keys(ROLLS[gameId]),

  /** Gives the last roll's formula. */
  async roll({ gameId, name, id, times }) {
    const { actor } = game.combat.combatants.get(id);
    let message;
    for (let done = 0; done < times; done++) {
      const posted = nextHook("createChatMessage");
      ROLLS[gameId][name](actor, id);
      [message] = await posted;
      await nextTask();
    }
    return message.rolls[0].formula;
  },
};
