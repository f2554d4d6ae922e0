// The panel of a phone's present or latest task: its reasoning, steps and ending.

import { outcome } from "./account.js";
import { get, post, route } from "./api.js";
import { button, el, fill, notice, redraw } from "./dom.js";
import { describe, statusPill } from "./labels.js";
import { attempt } from "./shell.js";
import { steady } from "./steady.js";
import { stepRow } from "./steps.js";
import { say } from "./words.js";

const SHOWN_STEPS = 200;
const complete = ["finished", "refused", "previewed"];

export const control = (task, command, text) => attempt(post(route("tasks", task.id, "control"), { command, text }));

/** Returns a button that resumes a run once. onResumed gets the task that the run became. */
export function resumeButton(run, name, onResumed) {
  let sent = false;
  return steady(button(".primary", name, say("Resume"), async () => {
    if (sent) return;
    sent = true;
    const task = await attempt(post("tasks", { resume: run }));
    sent = Boolean(task);
    if (task) onResumed?.(task);
  }));
}

/** Returns what a person can do with a task that has ended. */
export function afterwards(task, state, suffix = "") {
  if (task.status !== "ended" || !task.run_id) return null;
  const resumed = state.tasks.some((other) => other.run_id === task.run_id && other.status !== "ended");
  const resumable = state.can_start && !resumed && !complete.includes(task.result.outcome);
  return [
    resumable && resumeButton(task.run_id, `resume${suffix}`),
    el("a.button", { href: `#runs/${route(task.run_id)}` }, say("See the record")),
  ];
}

export function drawQueue(node, queued) {
  redraw(node, queued.map((task) => task.id), () => queued.map((task, i) => el("div.row.spread.queued", {},
    el("span.clamp", {}, el("span.muted", {}, say("Queued %d", i + 1)), " ", task.task),
    steady(button(".quiet", `remove-${task.id}`, say("Remove"), () => control(task, "stop"))))));
}

export class TaskPanel {
  head = el("div.stack");
  #now = el("strong");
  #reasoning = el("p.reasoning");
  #thought = el("div.thought", {}, this.#now, this.#reasoning);
  #steps = el("ol.steps", { "aria-label": say("Steps, newest first") });
  #task = null;
  #last = 0;
  #loading = false;

  node = el("section.card.task", {}, this.head, this.#thought, this.#steps);

  update(task, state, asking) {
    this.node.hidden = !task;
    if (task?.id !== this.#task?.id) {
      this.#last = 0;
      fill(this.#steps);
    }
    this.#task = task;
    if (!task) return;
    const status = task.result?.outcome ?? (asking ? "waiting" : task.status);
    const runs = task.result && state.tasks.map((other) => other.run_id);
    redraw(this.head, [task.id, task.task, task.run_id, status, task.result?.message, task.warnings, runs], () => [
      el("div.row.spread", {}, el("h2", {}, task.task), statusPill(status)),
      task.result && outcome(task.result),
      task.warnings?.map((text) => notice(task.result ? "plain" : "warn", "", text)),
      el("div.row", {}, afterwards(task, state)),
    ]);

    const next = task.next?.action && describe(task.next.action, task.next.decision);
    this.#thought.hidden = !task.thinking && !next;
    this.#thought.classList.toggle("thinking", Boolean(task.thinking));
    fill(this.#now, next ? say("Next: %s", next) : say("Thinking"));
    redraw(this.#reasoning, [task.reasoning], () => task.reasoning);
    if (task.thinking) this.#reasoning.scrollTop = this.#reasoning.scrollHeight;
    this.#loadSteps();
  }

  async #loadSteps() {
    const task = this.#task;
    if (this.#loading || !task || task.last_step <= this.#last) return;
    this.#loading = true;
    const fresh = await get(`${route("tasks", task.id)}?after=${this.#last}`).catch(() => null);
    this.#loading = false;
    if (!fresh) return; // The next change of state tries again.
    if (task.id === this.#task?.id) {
      for (const step of fresh.steps ?? []) this.#steps.prepend(el("li.step", {}, stepRow(step)));
      while (this.#steps.children.length > SHOWN_STEPS) this.#steps.lastChild.remove();
      this.#last = fresh.last_step;
    }
    this.#loadSteps();
  }
}
