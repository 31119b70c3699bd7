// Starts the page. Every route and every trace on it comes from the engine, through engine.js.

import { followAddress, openAddress } from "./address.js";
import { startAnswer } from "./answer.js";
import { startChart } from "./chart.js";
import { button, element, find } from "./dom.js";
import { t } from "./i18n.js";
import { startImport } from "./import.js";
import { startShortcuts } from "./keyboard.js";
import { explain } from "./notice.js";
import { startOpening } from "./open.js";
import { startPanes } from "./panes.js";
import { startRules } from "./rules.js";
import { startSaving } from "./save.js";
import { startSettings } from "./settings.js";
import { startSolver } from "./solver.js";
import { startToolbar } from "./toolbar.js";
import { startTransport } from "./transport.js";

function startDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) element(".close", dialog).onclick = () => dialog.close();
  button("#help").onclick = () => find("#help-dialog", HTMLDialogElement).showModal();
}

function start() {
  startSolver();
  startPanes();
  startToolbar();
  startTransport();
  startRules();
  startAnswer();
  startChart();
  startOpening();
  startImport();
  startSaving();
  startShortcuts();
  followAddress();
  element("main").inert = false;
}

startSettings();
startDialogs();
const splash = element("#splash");
splash.textContent = t("loading");
openAddress().then(
  () => {
    splash.remove();
    start();
  },
  (error) => (splash.textContent = explain(error)),
);
