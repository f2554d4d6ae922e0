// Draws a phone's screen, with a target and a touch marked on it.

import { el, fill, svg } from "./dom.js";
import { say } from "./words.js";

/** Actions place points in thousandths of the screen. */
export const SCALE = 1000;

function touch([x, y], unit) {
  return [svg("circle.halo", { cx: x, cy: y, r: unit * 6 }), svg("circle.dot", { cx: x, cy: y, r: unit * 6 })];
}

export class Screen {
  #picture = svg("image", { preserveAspectRatio: "none" });
  #marks = svg("g");
  #cover = el("div.cover");
  #size = { width: 9, height: 20 };
  #marked = "";

  /** The screen on show, as the API gave it, or null. */
  shown = null;
  canvas = svg("svg", { role: "img", "aria-label": say("The phone's screen") }, this.#picture, this.#marks);
  node = el("div.screen", {}, this.canvas, this.#cover);

  constructor(size) {
    if (size?.width > 0) this.#size = size;
    this.blank("");
  }

  show(screen) {
    if (!screen.image) return this.blank(say("No picture was kept."));
    this.shown = screen;
    if (screen.size.width > 0) this.#size = screen.size;
    this.#picture.setAttribute("href", `data:${screen.image.mime};base64,${screen.image.data}`);
    this.#picture.setAttribute("width", this.#size.width);
    this.#picture.setAttribute("height", this.#size.height);
    fill(this.#cover, screen.asleep ? say("The screen is off") : screen.protected && say("Protected screen"));
    this.#frame();
  }

  blank(reason) {
    this.shown = null;
    this.#picture.removeAttribute("href");
    this.#cover.textContent = reason;
    this.mark();
    this.#frame();
  }

  #frame() {
    this.canvas.setAttribute("viewBox", `0 0 ${this.#size.width} ${this.#size.height}`);
  }

  pixel([x, y]) {
    return [(x * this.#size.width) / SCALE, (y * this.#size.height) / SCALE];
  }

  /** Marks where action would land, and outlines the control that the gate found there. */
  mark(action, decision) {
    const key = JSON.stringify([action, decision?.target, decision?.verdict, this.#size]);
    if (key === this.#marked) return;
    this.#marked = key;
    const unit = Math.min(this.#size.width, this.#size.height) / 100;
    const marks = [];
    if (decision?.target) {
      const { left, top, right, bottom } = decision.target;
      marks.push(svg("rect.target", { x: left, y: top, width: right - left, height: bottom - top, rx: unit * 2 }));
    }
    if (action?.start) {
      const [from, to] = [this.pixel(action.start), this.pixel(action.end)];
      const angle = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
      const head = `M${-4 * unit},${-3 * unit} L0,0 L${-4 * unit},${3 * unit}`;
      marks.push(svg("path.path", { d: `M${from} L${to}` }), svg("path.path", { d: head, transform: `translate(${to}) rotate(${angle})` }), touch(from, unit));
    } else if (action?.element) {
      marks.push(touch(this.pixel(action.element), unit));
    }
    this.#marks.dataset.verdict = decision?.verdict ?? "";
    fill(this.#marks, marks);
  }
}
