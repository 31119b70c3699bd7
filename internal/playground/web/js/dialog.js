import { element, find } from "./dom.js";
import { explain } from "./notice.js";

/**
 * Runs a dialog's form, and returns the function that opens it. A failure keeps the
 * dialog open, and closing it stops the work.
 * @param {string} selector
 * @param {(signal: AbortSignal) => Promise<boolean>} submit reports whether the dialog has done its job
 */
export function formDialog(selector, submit) {
  const dialog = find(selector, HTMLDialogElement);
  const complaint = element(".complaint", dialog);
  let work = new AbortController();
  const reset = () => {
    work.abort();
    work = new AbortController();
    complaint.replaceChildren();
    dialog.ariaBusy = "false";
  };
  // The close event itself comes a moment later, in which the work could still finish.
  dialog.oncancel = reset;
  element(".close", dialog).addEventListener("click", reset);
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    reset();
    const { signal } = work;
    dialog.ariaBusy = "true";
    const outcome = await submit(signal).catch(explain);
    if (signal.aborted) return;
    dialog.ariaBusy = "false";
    if (outcome === true) dialog.close();
    else complaint.textContent = outcome || "";
  };
  return () => {
    reset();
    if (!dialog.open) dialog.showModal();
  };
}
