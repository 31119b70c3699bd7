// The files that are chosen in the Open dialog.

import { element, make } from "./dom.js";
import { t } from "./i18n.js";
import { Refusal } from "./notice.js";
import { toBase64 } from "./wire.js";

/** @param {Blob} content */
export const encode = async (content) => toBase64(new Uint8Array(await content.arrayBuffer()));

/** A browser refuses a folder, and a file that has changed since it was chosen. @param {File} file */
export async function encodeFile(file) {
  try {
    return { name: file.name, content: await encode(file) };
  } catch {
    throw new Refusal(t("error.unreadable", { name: file.name }));
  }
}

/** A file takes the place of one with its name. @param {File[]} files @param {File[]} added */
export const withFiles = (files, added) => [...new Map([...files, ...added].map((file) => [file.name, file])).values()];

/** @param {File[]} files @param {(file: File) => void} onRemove */
export function showFiles(files, onRemove) {
  const items = files.map((file) => {
    const label = t("open.remove", { name: file.name });
    const remove = make("button", "remove");
    Object.assign(remove, { type: "button", title: label, ariaLabel: label, onclick: () => onRemove(file) });
    return make("li", "", file.name, remove);
  });
  element("#open-names").replaceChildren(...items);
}

/** Copied cells of a spreadsheet come with a picture of them, and a copied file with its name. @param {DataTransfer} clipboard */
export function filesIn(clipboard) {
  const [text, files] = [clipboard.getData("text"), [...clipboard.files]];
  return text === "" || files.some(({ name }) => text.includes(name)) ? files : [];
}
