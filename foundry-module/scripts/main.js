import { api } from "./api.js";
import { MODULE_ID } from "./constants.js";
import { keepWorldMatched } from "./effects/upkeep.js";
import { holdInitiative } from "./gate/hold.js";
import { keepGate } from "./gate/keeper.js";
import { keepAlarm } from "./leader/alarm.js";
import { hearOfChecks } from "./leader/announce.js";
import { answerAsks } from "./leader/ask.js";
import { standForElection } from "./leader/election.js";
import { finishEndings } from "./leader/ending.js";
import { watchLeader } from "./leader/watchdog.js";
import { announceRevisions } from "./ledger/store.js";
import { registerLink } from "./link/index.js";
import { serveRequests } from "./requests.js";
import { registerSelfTest } from "./self-test/window.js";
import { registerSettings } from "./settings.js";
import { adapter, chooseAdapter, reportCoverage } from "./systems/index.js";
import { followTurns } from "./table/turns.js";
import { watchTable } from "./table/watch.js";
import { registerCardUi } from "./ui/card/index.js";
import { registerGmUi } from "./ui/gm/index.js";

Hooks.once("init", () => {
  chooseAdapter();
  registerSettings();
  registerLink();
  registerCardUi();
  registerGmUi();
  registerSelfTest();
  Object.assign(game.modules.get(MODULE_ID), { api });
});

Hooks.once("setup", () => adapter()?.install());

Hooks.once("ready", () => {
  // Star Wars sets its Combat class only once its templates have loaded, which can be after `setup`.
  if (adapter()) holdInitiative();
  reportCoverage();
  announceRevisions();
  hearOfChecks();
  answerAsks();
  serveRequests();
  if (!game.user.isGM) return;
  if (adapter()) {
    followTurns();
    keepAlarm();
    keepGate();
    keepWorldMatched();
    watchTable();
  }
  standForElection();
  watchLeader();
  finishEndings();
});
