// Past runs: the list, and one run step by step.

import { get, request, route } from "./api.js";
import { button, el, empty, fill, notice } from "./dom.js";
import { statusPill } from "./labels.js";
import { Screen } from "./screen.js";
import { attempt } from "./shell.js";
import { outcome, stepRow } from "./steps.js";
import { resume } from "./task.js";
import { explain, say, when } from "./words.js";

const PAGE = 50;

const about = (run) => el("small", {}, [when(run.updated), run.device, run.model].filter(Boolean).join(" · "));

async function download(run) {
  const href = URL.createObjectURL(await (await request(`${route("runs", run.id, "report")}?lang=${say("en", "zh")}`)).blob());
  el("a", { href, download: `${run.id}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Runs {
  #key = null;
  #limit = PAGE;

  node = el("div.runs");

  /** onResume gets the task that a resumed run became. */
  constructor(onResume) {
    this.onResume = onResume;
  }

  /** Shows the run with this ID, or the list. It loads again when a task begins or ends. */
  update(state, id, force) {
    const key = JSON.stringify([id, this.#limit, state.tasks.filter((t) => !id || t.run_id === id).map((t) => [t.run_id, t.status === "ended"])]);
    if (key === this.#key && !force) return;
    this.#key = key;
    const view = id ? get(route("runs", id)).then((run) => this.#detail(run)) : get(`runs?limit=${this.#limit}`).then((list) => this.#list(list, state));
    view.catch((error) => notice("bad", "", explain(error))).then((content) => key === this.#key && fill(this.node, content));
  }

  #list({ runs, total }, state) {
    if (total === 0) return empty(say("No runs yet", "还没有运行记录"), say("Each task is recorded here, step by step.", "每个任务都会逐步记录在这里。"));
    const more = () => {
      this.#limit += PAGE;
      this.update(state);
    };
    return el("div.stack.list", {},
      el("nav.card", {}, runs.map((run) => el("a.run", { href: `#runs/${route(run.id)}` },
        el("span.stack.tight", {}, el("strong.clamp", {}, run.task || run.id), about(run)), statusPill(run.outcome)))),
      total > runs.length && button("", "more", say(`Show more (${total - runs.length})`, `显示更多（${total - runs.length}）`), more));
  }

  #detail(run) {
    const screen = new Screen();
    let selected = null;
    async function select(step, row) {
      selected?.removeAttribute("aria-current");
      (selected = row).setAttribute("aria-current", "step");
      const shown = await get(route("runs", run.id, "screens", step.number)).catch((error) => ({ error }));
      if (selected !== row) return;
      if (shown.error) return screen.blank(explain(shown.error));
      screen.show(shown);
      if (shown.image) screen.mark(step.action, step.decision);
    }
    const rows = (run.steps ?? []).map((step) => button(".step", `step-${step.number}`, stepRow(step), (event) => select(step, event.currentTarget)));
    rows.at(-1)?.click();
    const goOn = () => resume(run.id).then((task) => task && this.onResume(task));

    return el("div.view", {},
      el("div.stage", {}, el("div.device", {}, screen.node)),
      el("div.stack.panels", {}, el("section.card", {},
        el("div.row.spread", {}, el("h2", {}, run.task), statusPill(run.outcome)),
        about(run),
        run.problem && notice("bad", "", run.problem),
        run.result && outcome(run.result),
        el("div.row", {},
          run.resumable && button(".primary", "resume", say("Resume", "继续运行"), goOn),
          button("", "report", say("Download the report", "下载报告"), () => attempt(download(run))),
          el("a.button.quiet", { href: "#runs" }, say("All runs", "全部记录"))),
        el("ol.steps", {}, rows.map((row) => el("li", {}, row))))));
  }
}
