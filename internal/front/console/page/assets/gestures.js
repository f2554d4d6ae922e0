// Turns the mouse, a finger or the keyboard on a screen into actions.

import { SCALE } from "./screen.js";
import { say } from "./words.js";

const SLOP = 25; // How far, in thousandths, a tap may wander.
const LONG_PRESS = 600;
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (n) => Math.max(0, Math.min(SCALE, Math.round(n)));

export const keyHelp = () => say("Arrow keys aim, Enter taps, Shift and an arrow swipes.");

/**
 * Calls act(action, id of the screen on which it began). It returns a function
 * that turns the gestures on and off.
 */
export function gestures(screen, act) {
  const { node, canvas } = screen;
  let down = null;
  let aim = [SCALE / 2, SCALE / 2];
  const live = () => node.classList.contains("touchable") && screen.shown;

  function at(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(canvas.getScreenCTM().inverse());
    const [width, height] = screen.pixel([SCALE, SCALE]);
    return [clamp((x / width) * SCALE), clamp((y / height) * SCALE)];
  }

  function gesture(event) {
    const end = at(event);
    if (Math.hypot(end[0] - down.start[0], end[1] - down.start[1]) > SLOP) return { action: "Swipe", start: down.start, end };
    return { action: event.timeStamp - down.time > LONG_PRESS ? "Long Press" : "Tap", element: down.start };
  }

  node.addEventListener("pointerdown", (event) => {
    if (!live() || event.button !== 0) return;
    down = { start: at(event), time: event.timeStamp, id: screen.shown.id };
    node.setPointerCapture(event.pointerId);
  });
  node.addEventListener("pointermove", (event) => down && screen.mark(gesture(event)));
  node.addEventListener("pointercancel", () => (down = null));
  node.addEventListener("pointerup", (event) => {
    if (down && live()) act(gesture(event), down.id);
    down = null;
  });
  node.addEventListener("keydown", (event) => {
    const arrow = arrows[event.key];
    if (!live() || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const moved = (by) => aim.map((n, i) => clamp(n + arrow[i] * by));
    if (arrow && !event.shiftKey) screen.mark({ element: (aim = moved(20)) });
    else if (!event.repeat) act(arrow ? { action: "Swipe", start: aim, end: moved(350) } : { action: "Tap", element: aim }, screen.shown.id);
  });

  return (on) => {
    node.classList.toggle("touchable", on);
    for (const [name, value] of Object.entries({ tabindex: 0, role: "application", "aria-label": keyHelp() })) {
      if (on) node.setAttribute(name, value);
      else node.removeAttribute(name);
    }
  };
}
