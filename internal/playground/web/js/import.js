// The Open dialog, which takes pasted text and files.

import { encode, encodeFile, filesIn, showFiles, withFiles } from "./chosen.js";
import { formDialog } from "./dialog.js";
import { button, element, find, input, make, select, takesText } from "./dom.js";
import { ask, EngineError } from "./engine.js";
import { t } from "./i18n.js";
import { latest } from "./latest.js";
import { openScene } from "./open.js";
import { state } from "./store.js";

/** In base64, this fits the engine's limit on a request. */
const mostBytes = 23 << 20;

const text = find("#open-text", HTMLTextAreaElement);
const [picker, flags, problem] = [input("#open-file"), input("#open-flags"), select("#open-problem")];
const offers = element("#open-offers");

/** @type {File[]} */
let files = [];
/** Set while the text and the files are those last opened. They stay, to be read with other flags, until there are new ones. */
let wereOpened = false;

/** Returns the text or the files, as the engine takes them. It prefers the first file, so that is the latest. */
async function upload() {
  const pasted = new Blob([text.value]);
  if (files.reduce((total, { size }) => total + size, pasted.size) > mostBytes) throw new EngineError("size", "");
  const named = await Promise.all(files.toReversed().map(encodeFile));
  if (pasted.size > 0 || named.length === 0) return { file: await encode(pasted), files: named };
  return named.length === 1 || problem.value !== "" ? { file: named[0].content } : { files: named };
}

/** @param {string} name */
function openAs(name) {
  problem.value = name;
  find("#open-form", HTMLFormElement).requestSubmit();
}

/** @param {{problem: string, prints: number}[]} inputs */
function showOffers(inputs) {
  const buttons = inputs.map(({ problem: name, prints }) => {
    const offer = make("button", "action outlined", t("judge.prints", { problem: t(`preset.${name}`) }));
    offer.append(make("code", "", String(prints)));
    return Object.assign(offer, { value: name, type: "button", onclick: () => openAs(name) });
  });
  const isCurrent = (/** @type {{value: string}} */ offer) => Number(offer.value === state.scene.problem);
  element("div", offers).replaceChildren(...buttons.sort((a, b) => isCurrent(b) - isCurrent(a)));
  offers.hidden = buttons.length === 0;
  element("#open-submit").textContent = t(offers.hidden ? "open" : "open.asMap");
}

/** A judge's input would also pass for a map, but under other rules. @param {AbortSignal} signal */
async function offerJudges(signal) {
  if (problem.value !== "") return;
  const { file } = await upload();
  const { inputs } = file ? await ask("identify", { file }, signal) : { inputs: [] };
  showOffers(problem.value === "" ? inputs : []); // The user may have chosen meanwhile.
}

// Opening reports any failure.
const updateOffers = latest((signal) => offerJudges(signal).catch(() => {}));

function showChoices() {
  flags.disabled = problem.value !== "";
  showFiles(files, removeFile);
  showOffers([]);
  updateOffers();
}

/** @param {AbortSignal} signal */
async function submit(signal) {
  if (offers.hidden && problem.value === "" && flags.value === "") {
    await offerJudges(signal); // The user was quicker than the offer.
    if (!offers.hidden) return false;
  }
  const link = text.value.match(/^\s*https?:\S*#(\S+)\s*$/)?.[1];
  wereOpened = false;
  await openScene(link ? { link } : { ...(await upload()), flags: flags.value, problem: problem.value }, { signal });
  wereOpened = true;
  return true;
}

function takeText() {
  if (wereOpened) files = [];
  wereOpened = false;
  showChoices();
}

/** A map and the files that it names may be in several folders, so each choice adds to the last. @param {File[]} chosen */
function takeFiles(chosen) {
  if (wereOpened) [text.value, files] = ["", []];
  wereOpened = false;
  files = withFiles(files, chosen);
  picker.value = ""; // Choosing the same file again is then a change too.
  showChoices();
}

/** @param {File} file */
function removeFile(file) {
  files = files.filter((other) => other !== file);
  showChoices();
  button("#open-choose").focus(); // Its own button is gone.
}

export function startImport() {
  const showDialog = formDialog("#open-dialog", submit);
  const dialog = find("#open-dialog", HTMLDialogElement);
  const begin = () => {
    // How the last file was read says nothing of the next.
    if (!dialog.open) [problem.value, flags.value] = ["", ""];
    showDialog();
    showChoices();
  };
  /** What is pasted or dropped on the page itself is another map. */
  const receive = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!dialog.open) [text.value, files] = ["", []];
    begin();
  };
  button("#open").onclick = begin;
  button("#open-choose").onclick = () => picker.click();
  problem.onchange = showChoices;
  text.oninput = takeText;
  picker.onchange = () => takeFiles([...(picker.files ?? [])]);

  addEventListener("paste", (event) => {
    if (!event.clipboardData || document.querySelector("dialog[open]:not(#open-dialog)")) return;
    const [pasted, pastedFiles] = [event.clipboardData.getData("text"), filesIn(event.clipboardData)];
    if (pastedFiles.length > 0) {
      receive(event);
      takeFiles(pastedFiles);
    } else if (pasted && !takesText(event.target)) {
      receive(event);
      text.value = pasted;
      takeText();
    }
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    receive(event);
    takeFiles([...event.dataTransfer.files]);
  });
}
