// Past runs: the list, and one run step by step.

import { deed, grants, outcome } from "./account.js";
import { get, request, route } from "./api.js";
import { button, el, empty, fill, form, notice } from "./dom.js";
import { statusPill } from "./labels.js";
import { Screen } from "./screen.js";
import { attempt } from "./shell.js";
import { narrow, reveal } from "./steady.js";
import { stepRow } from "./steps.js";
import { resumeButton } from "./task.js";
import { explain, say, when } from "./words.js";

const PAGE = 50;

/** What is in the search box, and what the list was last asked for. They outlast a change of language. */
const search = { typed: "", asked: "" };

const about = (run) => el("small", {}, [when(run.updated), run.device, run.model].filter(Boolean).join(" · "));

async function download(run) {
  const href = URL.createObjectURL(await (await request(route("runs", run.id, "report"))).blob());
  el("a", { href, download: `${run.id}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Runs {
  #key = null;
  #limit = PAGE;

  #state = null;
  #query = el("input", {
    name: "find", type: "search", value: search.typed, "aria-label": say("Find a payment"),
    placeholder: say("Amount, payee, app or date (2026-03-14)"),
    oninput: () => (search.typed = this.#query.value) === "" && this.#find(),
  });
  #search = form(".row.find", () => this.#find(), this.#query, el("button", {}, say("Find a payment")));
  #content = el("div");

  node = el("div.runs.stack", {}, this.#search, this.#content);

  /** onResume gets the task that a resumed run became. */
  constructor(onResume) {
    this.onResume = onResume;
  }

  /** Shows the run with this ID, or the list. It loads again when a task begins or ends. */
  update(state, id, force) {
    this.#state = state;
    this.#search.hidden = Boolean(id);
    const key = JSON.stringify([id, this.#limit, search.asked, state.tasks.filter((t) => !id || t.run_id === id).map((t) => [t.run_id, t.status === "ended"])]);
    if (key === this.#key && !force) return;
    this.#key = key;
    const query = new URLSearchParams({ limit: this.#limit, find: search.asked });
    const view = id ? get(route("runs", id)).then((run) => this.#detail(run)) : get(`runs?${query}`).then((list) => this.#list(list));
    view.catch((error) => notice("bad", "", explain(error))).then((content) => key === this.#key && fill(this.#content, content));
  }

  #find() {
    search.asked = search.typed.trim();
    this.update(this.#state, undefined, true);
  }

  #list({ runs, total }) {
    if (total === 0 && search.asked) return empty(say("No payment fits that"));
    if (total === 0) return empty(say("No runs yet"), say("Each task is recorded here, step by step."));
    const more = () => {
      this.#limit += PAGE;
      this.update(this.#state);
    };
    return el("div.stack.list", {},
      el("nav.card", {}, runs.map((run) => el("a.run", { href: `#runs/${route(run.id)}` },
        el("span.row.spread", {}, el("strong.clamp", {}, run.task || run.id), statusPill(run.outcome)),
        about(run),
        el("ul.ledger", {}, run.irreversible?.filter((r) => search.asked || !grants(r)).map(deed))))),
      total > runs.length && button("", "more", say("Show more (%d)", total - runs.length), more));
  }

  #detail(run) {
    const screen = new Screen();
    const stage = el("div.stage", {}, el("div.device", {}, screen.node));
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
    // In a narrow window the picture opens under its step, since there is no room beside it.
    function open(step, row) {
      if (narrow()) {
        row.after(stage);
        reveal(row.parentNode);
      }
      select(step, row);
    }
    const steps = run.steps ?? [];
    const rows = steps.map((step) => button(".step", `step-${step.number}`, stepRow(step), (event) => open(step, event.currentTarget)));
    if (rows.length > 0) select(steps.at(-1), rows.at(-1));

    return el("div.view", {},
      stage,
      el("div.stack.panels", {}, el("section.card", {},
        el("div.row.spread", {}, el("h2", {}, run.task), statusPill(run.outcome)),
        about(run),
        run.problem && notice("bad", say("This record is not as it was written. Do not rely on it."), run.problem),
        run.result && outcome(run.result),
        el("div.row", {},
          run.resumable && resumeButton(run.id, "resume", this.onResume),
          button("", "report", say("Download the report"), () => attempt(download(run))),
          el("a.button.quiet", { href: "#runs" }, say("All runs"))),
        el("ol.steps", {}, rows.map((row) => el("li", {}, row))))));
  }
}
