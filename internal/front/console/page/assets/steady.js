// Keeps a click from landing on a control that was not there when the person
// aimed. A steady control is disarmed when it appears, and again when it moves.

const ARMING = 600;
const LOOK_EVERY = 100;
const STEADY = "[data-steady]";

const seen = new WeakMap();
let round = 0;

/** Makes a button, or a fieldset of them, steady. */
export function steady(node) {
  node.dataset.steady = "";
  node.disabled = true;
  return node;
}

function placeOf(node) {
  const { left, top, width } = node.getBoundingClientRect();
  return { left, top, width, inPage: top + scrollY, pageHeight: document.documentElement.scrollHeight };
}

/** The person's own scrolling is no move: it changes neither the place in the page nor the page's height. */
function hasMoved(before, now) {
  const differs = (name) => Math.abs(before[name] - now[name]) > 1;
  if (differs("left") || differs("width")) return true;
  return differs("top") && (differs("inPage") || differs("pageHeight"));
}

/** Notes where node is, and reports whether it has been there long enough to be aimed at. */
function look(node) {
  const before = seen.get(node);
  const place = placeOf(node);
  const away = !before || before.round < round - 1 || document.hidden;
  const since = away || hasMoved(before.place, place) ? performance.now() : before.since;
  seen.set(node, { place, since, round });
  const armed = performance.now() - since >= ARMING;
  // A key does not depend on where the control is, and disabling it would take the focus away.
  node.disabled = !armed && !node.matches(":focus-visible, :has(:focus-visible)");
  return armed;
}

/** Disarms everything, after a change that positions do not show. */
export function disarm() {
  for (const node of document.querySelectorAll(STEADY)) {
    seen.delete(node);
    look(node);
  }
}

/** Scrolls node into view, if it is not. */
export function reveal(node, block = "nearest") {
  const before = scrollY;
  node.scrollIntoView({ block });
  if (scrollY !== before) disarm();
}

export const narrow = () => matchMedia("(max-width: 820px)").matches;

setInterval(() => {
  round++;
  for (const node of document.querySelectorAll(STEADY)) look(node);
}, LOOK_EVERY);

function guardClick(event) {
  const node = event.target.closest(STEADY);
  const byPointer = event.detail > 0;
  const again = event.detail > 1;
  if (node && byPointer && (again || !look(node))) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("click", guardClick, { capture: true });
