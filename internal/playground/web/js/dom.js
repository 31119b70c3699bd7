// Typed access to the document.

/**
 * @template {Element} T
 * @param {string} selector @param {new () => T} type @param {ParentNode} [root]
 */
export function find(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} at ${selector}`);
  return found;
}

/** @param {string} selector @param {ParentNode} [root] */
export const element = (selector, root) => find(selector, HTMLElement, root);
/** @param {string} selector */
export const input = (selector) => find(selector, HTMLInputElement);
/** @param {string} selector */
export const button = (selector) => find(selector, HTMLButtonElement);
/** @param {string} selector */
export const select = (selector) => find(selector, HTMLSelectElement);

/** Leaves the same text alone, so that a screen reader does not repeat it. @param {Element} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} tag @param {string} className @param {...(string | Node)} children */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Follows a group of radio buttons, and returns the function that sets it.
 * @param {string} selector @param {(value: string) => void} onChoose
 */
export function radios(selector, onChoose) {
  const buttons = [...element(selector).querySelectorAll(/** @type {"input"} */ ("[type=radio]"))];
  for (const radio of buttons) radio.onchange = () => onChoose(radio.value);
  return (/** @type {string} */ value) => buttons.forEach((radio) => (radio.checked = radio.value === value));
}

/** Opens a popover under its button. @param {string} selector @param {(value: string) => void} onChoose */
export function menu(selector, onChoose) {
  const list = element(selector);
  list.addEventListener("beforetoggle", () => {
    const anchor = element(`[popovertarget="${list.id}"]`).getBoundingClientRect();
    const width = parseFloat(getComputedStyle(list).width);
    list.style.inset = `${anchor.bottom + 6}px auto auto ${Math.max(8, Math.min(anchor.left, innerWidth - width - 8))}px`;
  });
  for (const item of list.querySelectorAll("button")) {
    item.onclick = () => {
      list.hidePopover();
      onChoose(item.value);
    };
  }
}

/** A Korean layout types no Latin letters, so there the key's place stands in. @param {KeyboardEvent} event */
export const keyOf = ({ key, code }) =>
  (/^[ -~]$/.test(key) ? key : code.startsWith("Key") ? code.slice(3) : key).toLowerCase();

/** Whether what is typed or pasted in the target belongs to it, not to the page. @param {EventTarget | null} target */
export const takesText = (target) => target instanceof Element && target.matches("textarea, input[type=text]");
