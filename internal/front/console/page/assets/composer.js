// The box in which a person starts a task, queues one, or steers the one that
// runs, with that task's controls. It keeps its size, whatever happens.

import { post } from "./api.js";
import { button, el, form, redraw } from "./dom.js";
import { dismiss } from "./endings.js";
import { phoneLabel } from "./labels.js";
import { attempt } from "./shell.js";
import { steady } from "./steady.js";
import { control } from "./task.js";
import { say } from "./words.js";

const examples = () => [
  say("example::Buy a mug"),
  say("example::Send “hi” to Alice"),
  say("example::Sign in to the bank and transfer 25 to Alice"),
  say("example::Turn on Bluetooth"),
];

/** Each phone's unsent text, and the ID of the task that it was begun for, or null for a new one. */
const drafts = new Map();

function controls(task, takeover) {
  const command = (name, label, spec = "", slot = name) => button(spec, slot, label, () => control(task, name), {
    disabled: !task.commands.includes(name) || (name === "takeover" && Boolean(takeover)),
  });
  return [
    task.status === "paused" ? command("continue", say("Continue"), ".primary", "pause") : command("pause", say("Pause")),
    command("takeover", say("Let me take over")),
    task.commands.includes("stop") && steady(command("stop", say("Stop"), ".danger", "stop-task")),
  ];
}

export class Composer {
  #text = el("textarea", {
    name: "text", rows: 1, required: true,
    onkeydown: (event) => this.#key(event),
    onbeforeinput: () => this.#begin(),
    oninput: () => this.#edit(this.#text.value),
  });
  #other = button("", "queue", "", () => this.#send(!this.#steering()));
  #submit = el("button.primary", { name: "send" });
  #hint = el("small.hint", { role: "status" });
  #extras = el("div.strip");
  #now = null;
  #busy = false;

  #form = form(".compose", () => this.#send(this.#steering()), this.#text, el("div.row", {}, this.#other, this.#submit));
  node = el("section.card.composer", {}, this.#form, this.#hint, this.#extras);

  get #draft() {
    const id = this.#now.phone.id;
    if (!drafts.has(id)) drafts.set(id, { text: "", task: null });
    return drafts.get(id);
  }

  get #steerable() {
    const { active } = this.#now;
    return active?.commands.includes("steer") ? active : null;
  }

  /** What a text is for is settled when its first letter is written. */
  #begin() {
    const { selectionStart, selectionEnd, value } = this.#text;
    if (selectionEnd - selectionStart === value.length) this.#draft.task = this.#steerable?.id ?? null;
  }

  #steering() {
    return this.#draft.text === "" ? Boolean(this.#steerable) : this.#draft.task !== null;
  }

  #stale() {
    return this.#draft.text !== "" && this.#steering() && this.#draft.task !== this.#steerable?.id;
  }

  #edit(text) {
    this.#draft.text = text;
    this.#draw();
  }

  #key(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    this.#form.requestSubmit();
  }

  async #send(steer) {
    const { phone, active, ended } = this.#now;
    const draft = this.#draft;
    const text = draft.text.trim();
    if (this.#busy || !text || (steer && this.#stale())) return this.#text.focus();
    this.#busy = true;
    const sent = await (steer ? control(this.#steerable, "steer", text) : attempt(post("tasks", { device: phone.id, task: text })));
    this.#busy = false;
    if (!sent) return;
    if (!active) dismiss(ended); // They were on the page while the person wrote.
    if (draft.text.trim() === text) draft.text = "";
    this.#draw();
  }

  update(phone, doings, state) {
    this.#now = { ...doings, phone, state };
    this.#draw();
  }

  #draw() {
    const { phone, active, takeover, state } = this.#now;
    const [steering, stale] = [this.#steering(), this.#stale()];
    if (this.#text.value !== this.#draft.text) this.#text.value = this.#draft.text;
    this.node.hidden = !state.can_start && !active?.commands.length;
    this.#text.placeholder = steering ? say("Tell the model what to do differently") : say("What should the phone do?");
    this.#text.setAttribute("aria-label", this.#text.placeholder);

    const start = active ? say("Queue") : say("Start");
    this.#submit.textContent = steering ? say("Steer") : start;
    this.#submit.disabled = steering ? stale : !state.can_start;
    this.#other.textContent = steering ? say("As a new task") : say("Steer");
    this.#other.disabled = steering ? !state.can_start : !this.#steerable;

    this.#hint.classList.toggle("stale", stale);
    redraw(this.#hint, [stale, steering, active?.task, phone.id], () => {
      if (stale) return say("Not sent: the task that this was written for has ended.");
      return steering ? say("Steers: %s", active.task) : say("A new task for %s", phoneLabel(phone));
    });

    const suggest = phone.simulated && state.model === "demo";
    const example = (text) => button(".chip", "example", text, () => {
      this.#draft.task = null;
      this.#edit(text);
      this.#text.focus();
    });
    redraw(this.#extras, [suggest, active?.id, active?.status, active?.commands, Boolean(takeover)],
      () => (active ? controls(active, takeover) : suggest && examples().map(example)));
  }
}
