// The Open dialog, which takes pasted text and files.

import { formDialog } from "./dialog.js";
import { button, element, find, input, make, select, takesKeys } from "./dom.js";
import { ask, EngineError } from "./engine.js";
import { t } from "./i18n.js";
import { latest } from "./latest.js";
import { openScene } from "./open.js";
import { state } from "./store.js";
import { toBase64 } from "./wire.js";

/** In base64, this fits the engine's limit on a request. */
const mostBytes = 23 << 20;

const text = find("#open-text", HTMLTextAreaElement);
const [picker, flags, problem] = [input("#open-file"), input("#open-flags"), select("#open-problem")];
const offers = element("#open-offers");

/** @type {File[]} */
let files = [];
/** A file that the map names, and waits for. It may be in another folder, so it is added to those chosen. */
let missing = "";

/** @param {Blob} content */
const encode = async (content) => toBase64(new Uint8Array(await content.arrayBuffer()));

/** Returns the text or the files, as the engine takes them. */
async function upload() {
  const pasted = new Blob([text.value]);
  if (files.reduce((total, { size }) => total + size, pasted.size) > mostBytes) throw new EngineError("size", "");
  const named = await Promise.all(files.map(async (file) => ({ name: file.name, content: await encode(file) })));
  if (pasted.size === 0 && named.length === 1) return { file: named[0].content };
  return { file: pasted.size > 0 || named.length === 0 ? await encode(pasted) : undefined, files: named };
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
  element("#open-names").textContent = files.map(({ name }) => name).join(", ");
  showOffers([]);
  updateOffers();
}

/** @param {AbortSignal} signal */
async function submit(signal) {
  if (offers.hidden && problem.value === "" && flags.value === "") {
    await offerJudges(signal); // The user was quicker than the offer.
    if (!offers.hidden) return false;
  }
  try {
    const link = text.value.match(/^\s*https?:\S*#(\S+)\s*$/)?.[1];
    await openScene(link ? { link } : { ...(await upload()), flags: flags.value, problem: problem.value }, { signal });
    return true;
  } catch (error) {
    missing = error instanceof EngineError ? error.missing : "";
    throw error;
  }
}

/** @param {string} pasted */
function takeText(pasted) {
  if (text.value !== pasted) text.value = pasted;
  [files, missing] = [[], ""];
  showChoices();
}

/** @param {File[]} chosen */
function takeFiles(chosen) {
  if (!chosen.some(({ name }) => name === missing)) [text.value, files] = ["", []];
  files = [...files.filter(({ name }) => !chosen.some((file) => file.name === name)), ...chosen];
  picker.value = ""; // Choosing the same file again is then a change too.
  showChoices();
}

export function startImport() {
  const showDialog = formDialog("#open-dialog", submit);
  const begin = () => {
    // How the last file was read says nothing of the next.
    if (!find("#open-dialog", HTMLDialogElement).open) [problem.value, flags.value, missing] = ["", "", ""];
    showDialog();
    showChoices();
  };
  button("#open").onclick = begin;
  button("#open-choose").onclick = () => picker.click();
  problem.onchange = showChoices;
  text.oninput = () => takeText(text.value);
  picker.onchange = () => takeFiles([...(picker.files ?? [])]);

  addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text");
    if (!pasted || takesKeys(event.target)) return;
    event.preventDefault();
    begin();
    takeText(pasted);
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    begin();
    takeFiles([...event.dataTransfer.files]);
  });
}
