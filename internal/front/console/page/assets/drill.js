// The drill: point at the screen and see what the gate would say. Nothing is sent.

import { post, route } from "./api.js";
import { el, field, fill, form, notice, redraw } from "./dom.js";
import { facts } from "./facts.js";
import { gestures, keyHelp } from "./gestures.js";
import { describe, riskPill, verdictPill } from "./labels.js";
import { Mirror } from "./mirror.js";
import { doings } from "./phones.js";
import { Screen } from "./screen.js";
import { explain, say } from "./words.js";

export class Drill {
  #screen = new Screen();
  #mirror = new Mirror(this.#screen, () => this.#screen.shown?.id !== this.#judged && this.#screen.mark());
  #enable = gestures(this.#screen, (action, id) => this.#judge(action, id));
  #text = el("input", { name: "drill-text", required: true });
  #busy = el("div");
  #verdict = el("section.card.verdict", { "aria-live": "polite" });
  #device = null;
  #judged = null; // The ID of the screen that the marks belong to.
  #turn = 0;

  node = el("div.view", {},
    el("div.stage", {}, el("div.device", {}, this.#screen.node), el("small.caption", {}, keyHelp)),
    el("div.stack.panels", {},
      el("section.card", {},
        el("h2", {}, say("Try the gate", "试试安全门")),
        el("p.muted", {}, say(
          "Click or drag anywhere on the screen to see what your policy would say. Nothing is sent to the phone. To try another screen, open it on the phone.",
          "在屏幕上任意点击或拖动，看看你的策略会如何判定。不会向手机发送任何操作。想试别的页面，请在手机上打开它。",
        )),
        form(".compose", () => this.#judge({ action: "Type", text: this.#text.value }, this.#screen.shown?.id),
          field(say("Or judge typing this", "或判定输入这段文字"), this.#text), el("button", {}, say("Judge", "判定"))),
        this.#busy),
      this.#verdict));

  update(state, phone) {
    const { active } = doings(state, phone);
    if (phone.id !== this.#device) fill(this.#verdict);
    this.#device = phone.id;
    this.#mirror.follow(phone.id, active ? (active.screen_id ?? "") : null);
    this.#enable(!active);
    redraw(this.#busy, [!active], () => active && notice("warn", "", say("The drill waits until this phone's task has ended.", "这台手机的任务结束后才能演练。")));
  }

  async #judge(action, screen) {
    const turn = ++this.#turn;
    const app = this.#screen.shown?.app;
    this.#judged = screen;
    this.#screen.mark(action);
    fill(this.#verdict, el("p.muted", {}, say("Reading the screen…", "正在读取屏幕…")));
    try {
      const decision = await post(route("devices", this.#device, "drill"), { screen_id: screen, action });
      if (turn !== this.#turn) return;
      this.#screen.mark(action, decision);
      fill(this.#verdict, el("div.row", {}, verdictPill(decision.verdict), el("h2", {}, describe(action, decision)), riskPill(decision.risk)), facts(decision, app));
    } catch (error) {
      if (turn === this.#turn) fill(this.#verdict, notice("bad", "", explain(error)));
    }
  }
}
