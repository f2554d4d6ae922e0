// Keeps a Screen showing what a phone shows.

import { get, route } from "./api.js";
import { explain, say } from "./words.js";

const POLL = 1000;

export class Mirror {
  #device = null;
  #wanted = null;
  #looks = Promise.resolve();
  #waiting = 0;
  #failures = 0;

  /** onShow is called after each look. */
  constructor(screen, onShow) {
    this.screen = screen;
    this.onShow = onShow;
    setInterval(() => this.#due() && this.#waiting === 0 && this.look(), POLL);
  }

  /** Follows a phone: by polling, or given the ID of a run's screen, only when that changes. */
  follow(device, wanted = null) {
    if (device === this.#device && wanted === this.#wanted) return;
    if (device !== this.#device) this.screen.blank("");
    this.#device = device;
    this.#wanted = wanted;
    this.look();
  }

  #due() {
    return this.screen.node.isConnected && (this.#wanted === null || this.#wanted !== this.screen.shown?.id);
  }

  /** Resolves after a look that began after this call. Looks take turns, so none overtakes a later one. */
  look() {
    if (this.#waiting > 1) return this.#looks;
    this.#waiting++;
    return (this.#looks = this.#looks.then(() => this.#fetch()).finally(() => this.#waiting--));
  }

  async #fetch() {
    const device = this.#device;
    if (!device || document.hidden) return;
    try {
      const screen = await get(`${route("devices", device, "screen")}?seen=${this.screen.shown?.id ?? ""}`);
      if (device === this.#device && screen.image) this.screen.show(screen);
      this.#failures = 0;
    } catch (error) {
      // A look often fails once as a run begins or ends. And when the console has
      // gone, the last picture is better than none.
      if (device === this.#device && error.status && (++this.#failures > 2 || !this.screen.shown)) {
        this.screen.blank(error.status === 404 ? say("Waiting for the first screen…") : explain(error));
      }
    }
    this.onShow();
  }
}
