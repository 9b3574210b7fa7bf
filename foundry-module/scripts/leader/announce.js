/** The hook after a check fires in every tab, once the effects are on. */
import { cardOf } from "../ledger/card.js";
import { listen, post } from "./channel.js";

/** @param {Wire.Card} card */
export function announceCheck(card) {
  post("checked", { card: card.id });
  Hooks.callAll("fear-bridge.check", card);
}

export function hearOfChecks() {
  listen("checked", "gm", ({ card: id }) => {
    const card = cardOf(game.messages.get(id));
    if (card) Hooks.callAll("fear-bridge.check", card);
  });
}
