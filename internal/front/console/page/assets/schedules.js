// The schedules of the config file: when each runs next, and how it last went.

import { post, route } from "./api.js";
import { button, el, notice, pill, redraw } from "./dom.js";
import { statusPill } from "./labels.js";
import { attempt } from "./shell.js";
import { say, when } from "./words.js";

const fact = (name, ...value) => [el("dt", {}, name), el("dd", {}, value)];

function lastRun(last) {
  if (!last) return say("Not yet");
  const record = last.run_id && el("a", { href: `#runs/${last.run_id}` }, say("link::Record"));
  return [el("span.row", {}, when(last.time), statusPill(last.outcome), record), el("p", {}, last.message)];
}

function missedNotice({ first, count, why }) {
  const title = count === 1
    ? say("Missed %s.", when(first))
    : say("Missed %d times from %s.", count, when(first));
  return notice("warn", title, why);
}

function card(schedule) {
  const { name, paused, last, missed } = schedule;
  const send = (command) => () => attempt(post(route("schedules", name, "control"), { command }));
  const zone = schedule.time_zone ?? say("the computer's time zone");
  return el("section.card.schedule", {},
    el("div.row.spread", {}, el("h2", {}, name), paused && pill("warn", say("Paused"))),
    el("p.clamp", {}, schedule.task),
    el("div.facts", {}, el("dl", {},
      fact(say("When"), el("code", {}, schedule.cron), ` · ${zone}`),
      schedule.device && fact(say("Phone"), schedule.device),
      fact(say("Next run"), schedule.next ? when(schedule.next) : say("None")),
      fact(say("Last run"), lastRun(last)))),
    missed && missedNotice(missed),
    el("div.row", {},
      button("", `run-${name}`, say("Run now"), send("run"), { disabled: last?.outcome === "running" }),
      paused
        ? button("", `pause-${name}`, say("Continue"), send("continue"))
        : button("", `pause-${name}`, say("Pause"), send("pause"))));
}

export class Schedules {
  node = el("div.stack.list.schedules");

  update(state) {
    redraw(this.node, state.schedules, () => state.schedules.map(card));
  }
}
