// Lets the person work the phone from the page while a takeover is open.

import { post, route } from "./api.js";
import { button, el, form } from "./dom.js";
import { gestures, keyHelp } from "./gestures.js";
import { attempt, toast } from "./shell.js";
import { reason, say } from "./words.js";

/** The text that is not yet typed, and the takeover that it is for. It outlasts a change of language. */
let draft = { question: null, text: "" };

export class Hands {
  #question = null;
  #waiting = [];
  #text = el("input", {
    name: "remote-text", "aria-label": say("Text to type on the phone"), placeholder: say("Type on the phone"),
    oninput: () => (draft = { question: this.#question?.id, text: this.#text.value }),
  });

  constructor(mirror) {
    this.mirror = mirror;
    this.enable = gestures(mirror.screen, (action, id) => this.#queue(action, id));
    const key = (name, label, action) => button("", name, label, () => this.#queue(action));
    const enter = () => {
      if (this.#text.value !== "") this.#type();
      this.#queue({ action: "Key", key: "enter" });
    };
    this.node = el("section.card.hands", { hidden: true },
      el("div.row", {},
        form(".row", () => this.#type(), this.#text, el("button", { name: "type" }, say("Type"))),
        button("", "enter", say("Enter"), enter),
        key("back", say("Back"), { action: "Back" }),
        key("home", say("Home"), { action: "Home" })),
      el("small", {}, say("Tap or drag on the screen. "), keyHelp()));
  }

  /** Follows the open takeover, or null. */
  update(question) {
    if (question?.id !== this.#question?.id) this.#text.value = question && question.id === draft.question ? draft.text : "";
    this.#question = question;
    const shown = this.mirror.screen.shown;
    const usable = Boolean(question && shown && !shown.protected);
    this.#text.type = question?.secret || shown?.password ? "password" : "text";
    this.node.hidden = !usable;
    this.enable(usable);
  }

  /** Takes the text out of its box, and puts it back if it could not be typed. */
  #type() {
    const text = this.#text.value;
    const question = this.#question;
    this.#text.value = draft.text = "";
    this.#queue({ action: "Type", text }, undefined, () => {
      if (question?.id === this.#question?.id) this.#text.value ||= text;
    });
  }

  /** Inputs go in order, each with the screen that it was aimed at. The console checks that it still fits. */
  #queue(action, screen = this.mirror.screen.shown?.id, undo = () => {}) {
    if (!this.#question) return;
    this.#waiting.push({ action, screen, undo, question: this.#question.id });
    this.mirror.screen.mark(action);
    if (!this.node.hasAttribute("aria-busy")) this.#drain();
  }

  async #drain() {
    this.node.setAttribute("aria-busy", "true");
    while (this.#waiting.length > 0) {
      if (await this.#send(this.#waiting[0])) this.#waiting.shift();
      else for (const input of this.#waiting.splice(0)) input.undo(); // What follows a failed input counted on it.
      if (this.#waiting.length === 0) await this.mirror.look();
    }
    this.mirror.screen.mark();
    this.node.removeAttribute("aria-busy");
  }

  async #send({ action, screen, question }) {
    const step = await attempt(post(route("questions", question, "input"), { screen_id: screen, action }));
    if (step && step.status !== "done") toast(step.remark || reason(step.decision) || step.status, "bad");
    return step?.status === "done";
  }
}
