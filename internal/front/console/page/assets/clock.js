// Counts down by the server's clock, which is the one that deadlines are kept by.

import { el } from "./dom.js";

let skew = 0;

export function setClock(serverTime) {
  skew = Date.parse(serverTime) - Date.now() || 0;
}

const secondsUntil = (time) => Math.max(0, Math.ceil((Date.parse(time) - Date.now() - skew) / 1000));

export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Returns an element that shows format(seconds left) for as long as it is on the page. */
export function countdown(until, format) {
  const node = el("span.countdown", { role: "timer" }, format(secondsUntil(until)));
  const timer = setInterval(() => {
    if (node.isConnected) node.textContent = format(secondsUntil(until));
    else clearInterval(timer);
  }, 250);
  return node;
}
