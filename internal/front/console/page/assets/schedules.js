// The schedules of the config file: when each runs next, and how it last went.

import { post, route } from "./api.js";
import { button, el, notice, pill, redraw } from "./dom.js";
import { statusPill } from "./labels.js";
import { attempt } from "./shell.js";
import { say, when } from "./words.js";

const fact = (name, ...value) => [el("dt", {}, name), el("dd", {}, value)];

function lastRun(last) {
  if (!last) return say("Not yet", "尚未运行");
  const record = last.run_id && el("a", { href: `#runs/${last.run_id}` }, say("Record", "查看记录"));
  return [el("span.row", {}, when(last.time), statusPill(last.outcome), record), el("p", {}, last.message)];
}

function missedNotice({ first, count, why }) {
  const title = count === 1
    ? say(`Missed ${when(first)}.`, `错过了 ${when(first)} 的运行。`)
    : say(`Missed ${count} times from ${when(first)}.`, `自 ${when(first)} 起错过 ${count} 次。`);
  return notice("warn", title, why);
}

function card(schedule) {
  const { name, paused, last, missed } = schedule;
  const send = (command) => () => attempt(post(route("schedules", name, "control"), { command }));
  const zone = schedule.time_zone ?? say("the computer's time zone", "电脑所在时区");
  return el("section.card.schedule", {},
    el("div.row.spread", {}, el("h2", {}, name), paused && pill("warn", say("Paused", "已暂停"))),
    el("p.clamp", {}, schedule.task),
    el("div.facts", {}, el("dl", {},
      fact(say("When", "时间"), el("code", {}, schedule.cron), ` · ${zone}`),
      schedule.device && fact(say("Phone", "手机"), schedule.device),
      fact(say("Next run", "下次运行"), schedule.next ? when(schedule.next) : say("None", "无")),
      fact(say("Last run", "上次运行"), lastRun(last)))),
    missed && missedNotice(missed),
    el("div.row", {},
      button("", `run-${name}`, say("Run now", "立即运行"), send("run"), { disabled: last?.outcome === "running" }),
      paused
        ? button("", `pause-${name}`, say("Continue", "继续"), send("continue"))
        : button("", `pause-${name}`, say("Pause", "暂停"), send("pause"))));
}

export class Schedules {
  node = el("div.stack.list.schedules");

  update(state) {
    redraw(this.node, state.schedules, () => state.schedules.map(card));
  }
}
