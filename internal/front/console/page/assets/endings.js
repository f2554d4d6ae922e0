// How a phone's earlier tasks ended. Each stays until the person has put it away.

import { outcome } from "./account.js";
import { button, el, redraw } from "./dom.js";
import { statusPill } from "./labels.js";
import { steady } from "./steady.js";
import { afterwards } from "./task.js";
import { say } from "./words.js";

const KEY = "dismissed";
const KEPT = 100;

const dismissed = () => JSON.parse(sessionStorage.getItem(KEY) ?? "[]");

export function dismiss(tasks) {
  const ids = [...dismissed(), ...tasks.map((task) => task.id)];
  sessionStorage.setItem(KEY, JSON.stringify(ids.slice(-KEPT)));
}

export class Endings {
  node = el("div.stack.endings");

  update(tasks, state) {
    const hidden = dismissed();
    const shown = tasks.filter((task) => !hidden.includes(task.id)).reverse();
    const buttons = (task) => afterwards(task, state, `-${task.id}`);
    const resumed = state.tasks.map((task) => task.run_id);
    const putAway = (task) => () => {
      dismiss([task]);
      this.update(tasks, state);
    };
    const card = (task) =>
      el(
        "section.card.ending",
        {},
        el("div.row.spread", {}, el("h2.clamp", {}, task.task), statusPill(task.result.outcome)),
        outcome(task.result),
        el(
          "div.row",
          {},
          buttons(task),
          steady(button(".quiet", `dismiss-${task.id}`, say("Dismiss"), putAway(task))),
        ),
      );
    redraw(this.node, [shown.map((task) => [task.id, task.result.message]), resumed], () => shown.map(card));
  }
}
