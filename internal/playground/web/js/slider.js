// Controls that slide sideways, on a page that a finger scrolls up and down.

/** In CSS pixels. A finger that taps moves less than this. */
const leastSlide = 10;

/** @param {Point} press @param {Point} now */
export const isSlide = (press, now) => Math.abs(now.x - press.x) > Math.max(Math.abs(now.y - press.y), leastSlide);

/**
 * Follows a slider. The browser moves one as soon as it is touched, so that is held back until the touch is a tap or a slide.
 * @param {HTMLInputElement} slider @param {(value: number, gesture: object) => void} onSlide
 */
export function followSlider(slider, onSlide) {
  let gesture = {};
  /** A touch that may be a scroll. @type {{press: Point, before: string, asked?: number} | undefined} */
  let touch;
  const accept = () => {
    if (touch?.asked !== undefined) onSlide(touch.asked, gesture);
    touch = undefined;
  };
  slider.onpointerdown = (press) => {
    gesture = {};
    touch = press.pointerType === "touch" ? { press, before: slider.value } : undefined;
  };
  slider.oninput = () => {
    if (!touch) return onSlide(slider.valueAsNumber, gesture);
    touch.asked = slider.valueAsNumber;
    slider.value = touch.before;
  };
  slider.onpointermove = (event) => {
    if (touch && isSlide(touch.press, event)) accept();
  };
  slider.onpointerup = accept; // A scroll has none.
  slider.addEventListener("touchend", () => (touch = undefined));
  slider.onchange = () => (gesture = {});
}
