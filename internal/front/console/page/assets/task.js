// The panel of a phone's present or latest task: controls, reasoning and steps.

import { get, post, route } from "./api.js";
import { button, el, fill, notice, redraw } from "./dom.js";
import { describe, statusPill } from "./labels.js";
import { attempt } from "./shell.js";
import { outcome, stepRow } from "./steps.js";
import { say } from "./words.js";

const SHOWN_STEPS = 200;
const complete = ["finished", "refused", "previewed"];

export const control = (task, command, text) => attempt(post(route("tasks", task.id, "control"), { command, text }));

export const resume = (run) => attempt(post("tasks", { resume: run }));

function controls(task, canStart, asking) {
  const command = (name, label, spec = "", slot = name) => task.commands.includes(name) && button(spec, slot, label, () => control(task, name));
  const ended = task.status === "ended";
  return [
    task.status === "paused" ? command("continue", say("Continue", "继续"), ".primary", "pause") : command("pause", say("Pause", "暂停")),
    !asking && command("takeover", say("Let me take over", "我来接管")),
    command("stop", say("Stop", "停止"), ".danger", "stop-task"),
    ended && task.run_id && canStart && !complete.includes(task.result.outcome) && button("", "resume", say("Resume", "继续运行"), () => resume(task.run_id)),
    ended && task.run_id && el("a.button", { href: `#runs/${route(task.run_id)}` }, say("See the record", "查看记录")),
  ];
}

export class TaskPanel {
  #head = el("div.stack");
  #now = el("strong");
  #reasoning = el("p.reasoning");
  #thought = el("div.thought", {}, this.#now, this.#reasoning);
  #steps = el("ol.steps", { "aria-label": say("Steps, newest first", "步骤，最新在前") });
  #task = null;
  #last = 0;
  #loading = false;

  node = el("section.card.task", {}, this.#head, this.#thought, this.#steps);

  update(task, canStart, asking) {
    this.node.hidden = !task;
    if (task?.id !== this.#task?.id) {
      this.#last = 0;
      fill(this.#steps);
    }
    this.#task = task;
    if (!task) return;
    const status = task.result?.outcome ?? (asking ? "waiting" : task.status);
    redraw(this.#head, [task.id, task.task, task.run_id, status, task.status, task.commands, task.warnings], () => [
      el("div.row.spread", {}, el("h2", {}, task.task), statusPill(status)),
      task.result && outcome(task.result),
      task.warnings?.map((text) => notice(task.result ? "plain" : "warn", "", text)),
      el("div.row", {}, controls(task, canStart, asking)),
    ]);

    const next = task.next?.action && describe(task.next.action, task.next.decision);
    this.#thought.hidden = !task.thinking && !next;
    this.#thought.classList.toggle("thinking", Boolean(task.thinking));
    this.#now.textContent = next ? say(`Next: ${next}`, `下一步：${next}`) : say("Thinking", "思考中");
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
