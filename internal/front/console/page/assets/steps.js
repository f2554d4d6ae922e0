// Shows steps, and how a run ended.

import { el, notice, pill } from "./dom.js";
import { money } from "./facts.js";
import { describe, riskPill, statusPill } from "./labels.js";
import { say } from "./words.js";

function title(step) {
  if (step.instruction) return say(`You said: ${step.instruction}`, `你说：${step.instruction}`);
  if (step.setup) return say(`Set up ${step.setup.package}`, `准备 ${step.setup.package}`);
  if (step.action) return describe(step.action, step.decision);
  return step.answer ? say("You answered", "你已回答") : say("No action", "没有动作");
}

/** Returns the inside of a step's row. Routine steps carry no labels, so that the others stand out. */
export function stepRow(step) {
  const done = step.status === "done";
  const risky = ["credential", "irreversible", "forbidden"].includes(step.decision?.risk);
  const approved = done && ["yes", "always"].includes(step.answer?.choice) && step.decision?.verdict === "ask";
  return [
    el("span.number", {}, String(step.number)),
    el("span.stack.tight", {},
      el("span.row", {},
        el("strong", {}, title(step)),
        step.by === "human" && !step.instruction && pill("info", say("By you", "由你操作")),
        risky && riskPill(step.decision.risk),
        approved && pill("good", say(`Approved · ${step.answer.channel}`, `已批准 · ${step.answer.channel}`)),
        !done && statusPill(step.status)),
      step.reasoning && el("span.muted.clamp", { title: step.reasoning }, step.reasoning),
      !done && step.remark && el("small.clamp", { title: step.remark }, step.remark)),
  ];
}

/** Every ending says what was done that cannot be undone. */
export function outcome(result) {
  const line = (r) => el("li", {}, describe(r.action, r.decision),
    [money(r.decision), r.decision.recipient, r.app].filter(Boolean).map((s) => ` · ${s}`),
    " ", r.status === "unknown" && statusPill(r.status));
  const list = (tone, heading, rulings) => rulings?.length > 0 && el(`div.notice.${tone}`, {}, el("strong", {}, heading), el("ul", {}, rulings.map(line)));
  return [
    result.message && el("p.message", {}, result.message),
    result.unseen && notice("warn", "", say("The model said this on a screen that it could not see.", "模型是在看不到屏幕的情况下这样说的。")),
    list("warn", say("Sent, and cannot be undone", "已发出且不可撤销"), result.irreversible),
    list("plain", say("Refused", "已拒绝"), result.refused),
  ];
}
