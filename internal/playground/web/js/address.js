// Keeps the state in the page's address and, while the address lags behind, in a draft.

import { dropDraft, keepDraft, recallDraft } from "./draft.js";
import { ask, isOffline, retryMilliseconds } from "./engine.js";
import { t } from "./i18n.js";
import { latest } from "./latest.js";
import { complain, notify } from "./notice.js";
import { openScene, takeUp } from "./open.js";
import { state, watch } from "./store.js";
import { encodeScene } from "./wire.js";

/** The least of the browsers' limits on an address, with some room for the rest of it. */
const longestLink = 1_000_000;
const quietMilliseconds = 250;

/** The changes of the state so far, and how many of them the address holds. */
let [changes, changesInAddress] = [0, 0];
let wasTooLarge = false;
/** @type {number | undefined} */
let timer;

const linkInAddress = () => location.hash.slice(1);

/** Reports whether the state fits in the address. @param {AbortSignal} [signal] */
async function writeAddress(signal) {
  const [view, written] = [{ methods: state.methods, spent: state.spent }, changes];
  const { text } = await ask("save", { as: "link", scene: encodeScene(state.scene), view }, signal);
  const fits = text.length <= longestLink;
  history.replaceState(null, "", fits ? `#${text}` : "#");
  if (fits) changesInAddress = written;
  return fits;
}

const updateAddress = latest(async (signal) => {
  try {
    const isTooLarge = !(await writeAddress(signal));
    if (isTooLarge && !wasTooLarge) notify(t("address.tooLarge"));
    wasTooLarge = isTooLarge;
  } catch (error) {
    // The answer panel shows the same failure.
    if (isOffline(error)) updateAddressIn(retryMilliseconds);
  }
  if (changesInAddress === changes) dropDraft();
  else keepDraft();
});

/** @param {number} milliseconds */
function updateAddressIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(updateAddress, milliseconds);
}

function noteChange() {
  changes++;
  updateAddressIn(quietMilliseconds);
}

export async function copyAddress() {
  if (!(await writeAddress())) return notify(t("share.tooLarge"));
  try {
    await navigator.clipboard.writeText(location.href);
    notify(t("share.copied"));
  } catch {
    notify(t("share.byHand")); // Plain HTTP has no clipboard.
  }
}

/** Opens the draft, the address's link or, failing those, the home scene. */
export async function openAddress() {
  const draft = recallDraft();
  if (draft) {
    takeUp(draft);
    return noteChange();
  }
  dropDraft();
  try {
    await openScene({ link: linkInAddress() });
  } catch (error) {
    await openScene({});
    complain(error);
  }
}

export function followAddress() {
  let isWatching = false; // An untouched page keeps the address that it came by.
  watch(["scene", "methods", "spent"], () => isWatching && noteChange());
  isWatching = true;
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    openScene({ link: linkInAddress() }).catch(complain);
  });
  // Even an address that is up to date may be newer than the one being reloaded.
  const keep = () => changes === 0 || keepDraft();
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep); // A phone may discard a hidden tab.
  addEventListener("beforeunload", (event) => {
    if (!keep() && changesInAddress < changes) event.preventDefault(); // The browser then asks the user.
  });
}
