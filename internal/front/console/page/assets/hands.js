// Lets the person work the phone from the page while a takeover is open.

import { post, route } from "./api.js";
import { button, el, form } from "./dom.js";
import { gestures, keyHelp } from "./gestures.js";
import { attempt, toast } from "./shell.js";
import { say } from "./words.js";

export class Hands {
  #question = null;
  #text = el("input", { name: "remote-text", "aria-label": say("Text to type on the phone", "要在手机上输入的文字"), placeholder: say("Type on the phone", "在手机上输入") });

  constructor(mirror) {
    this.mirror = mirror;
    this.enable = gestures(mirror.screen, (action, id) => this.#send(action, id));
    const key = (name, label, action) => button("", name, label, () => this.#send(action));
    const type = async () => (await this.#send({ action: "Type", text: this.#text.value })) && (this.#text.value = "");
    this.node = el("section.card.hands", { hidden: true },
      el("div.row", {},
        form(".row", type, this.#text, el("button", { name: "type" }, say("Type", "输入"))),
        key("enter", say("Enter", "回车"), { action: "Key", key: "enter" }),
        key("back", say("Back", "返回"), { action: "Back" }),
        key("home", say("Home", "桌面"), { action: "Home" })),
      el("small", {}, say("Tap or drag on the screen. ", "可在屏幕上点击或拖动。"), keyHelp));
  }

  /** Follows the open takeover, or null. */
  update(question) {
    if (question?.id !== this.#question?.id) this.#text.value = "";
    this.#question = question;
    const shown = this.mirror.screen.shown;
    const usable = Boolean(question && shown && !shown.protected);
    this.#text.type = question?.secret || shown?.password ? "password" : "text";
    this.node.hidden = !usable;
    this.enable(usable);
  }

  /** One input at a time: a second would be aimed at a screen that the first has changed. */
  async #send(action, screen = this.mirror.screen.shown?.id) {
    if (this.node.hasAttribute("aria-busy") || !this.#question) return false;
    this.node.setAttribute("aria-busy", "true");
    this.mirror.screen.mark(action);
    const step = await attempt(post(route("questions", this.#question.id, "input"), { screen_id: screen, action }));
    if (step && step.status !== "done") toast(step.remark || step.decision?.reason || step.status, "bad");
    await this.mirror.look();
    this.mirror.screen.mark();
    this.node.removeAttribute("aria-busy");
    return step?.status === "done";
  }
}
