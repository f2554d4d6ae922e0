// The drill: point at the screen and see what the gate would say. Nothing is sent.

import { post, route } from "./api.js";
import { el, field, fill, form, notice, redraw } from "./dom.js";
import { keepDraft } from "./drafts.js";
import { facts } from "./facts.js";
import { gestures, keyHelp } from "./gestures.js";
import { describe, riskPill, verdictPill } from "./labels.js";
import { Mirror } from "./mirror.js";
import { doings } from "./phones.js";
import { Screen } from "./screen.js";
import { narrow, reveal } from "./steady.js";
import { explain, say } from "./words.js";

const gist = (d) => JSON.stringify([d.verdict, d.rule, d.package, d.activity, d.label, d.target, d.amount, d.recipient]);

export class Drill {
  #screen = new Screen();
  #mirror = new Mirror(this.#screen, () => this.#recheck());
  #enable = gestures(this.#screen, (action, id) => this.#judge(action, id));
  #text = el("input", { name: "drill-text", required: true });
  #busy = el("div");
  #verdict = el("section.card.verdict", { "aria-live": "polite" });
  #device = null;
  #judged = null; // The verdict on show: its action, its screen's ID and its facts.
  #turn = 0;

  node = el("div.view.drill", {},
    el("div.stage", {}, el("div.device", {}, this.#screen.node), el("small.caption", {}, keyHelp())),
    el("div.stack.panels", {},
      this.#verdict,
      el("section.card", {},
        el("h2", {}, say("Try the gate")),
        el("p.muted", {}, say("Click or drag anywhere on the screen to see what your policy would say. Nothing is sent to the phone. To try another screen, open it on the phone.")),
        form(".compose", () => this.#judge({ action: "Type", text: this.#text.value }, this.#screen.shown?.id),
          field(say("Or judge typing this"), this.#text), el("button", {}, say("Judge"))),
        this.#busy)));

  constructor() {
    keepDraft(this.node, "drill");
  }

  update(state, phone) {
    const { active } = doings(state, phone);
    if (phone.id !== this.#device) this.#clear();
    this.#device = phone.id;
    this.#mirror.follow(phone.id, active ? (active.screen_id ?? "") : null);
    this.#enable(!active);
    redraw(this.#busy, [!active], () => active && notice("warn", "", say("The drill waits until this phone's task has ended.")));
  }

  #clear(...note) {
    this.#turn++;
    this.#judged = null;
    this.#screen.mark();
    this.#verdict.removeAttribute("aria-busy");
    fill(this.#verdict, note);
  }

  #ask(action, screen) {
    return post(route("devices", this.#device, "drill"), { screen_id: screen, action });
  }

  /** A verdict outlasts its screen only if the gate says the same of the new one, as after the tick of a clock. */
  async #recheck() {
    const [judged, screen, turn] = [this.#judged, this.#screen.shown?.id, this.#turn];
    if (!judged || judged.screen === screen || this.#verdict.hasAttribute("aria-busy")) return;
    this.#verdict.setAttribute("aria-busy", "true");
    const decision = await this.#ask(judged.action, screen).catch(() => null);
    if (turn !== this.#turn) return;
    this.#verdict.removeAttribute("aria-busy");
    if (decision && gist(decision) === judged.gist) judged.screen = screen;
    else this.#clear(el("p.muted", {}, say("The screen has changed. Point at it again.")));
  }

  async #judge(action, screen) {
    this.#clear(el("p.muted", {}, say("Reading the screen…")));
    const turn = this.#turn;
    const app = this.#screen.shown?.app;
    this.#screen.mark(action);
    try {
      const decision = await this.#ask(action, screen);
      if (turn !== this.#turn) return;
      this.#judged = { action, screen, gist: gist(decision) };
      this.#screen.mark(action, decision);
      fill(this.#verdict, el("div.row", {}, verdictPill(decision.verdict), el("h2", {}, describe(action, decision)), riskPill(decision)), facts(decision, app));
    } catch (error) {
      if (turn !== this.#turn) return;
      fill(this.#verdict, notice("bad", "", explain(error)));
    }
    if (narrow()) reveal(this.#verdict);
  }
}
