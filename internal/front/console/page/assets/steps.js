// Shows the steps of a run.

import { answeredBy, dotted, ruleName } from "./account.js";
import { el, pill } from "./dom.js";
import { describe, riskPill, statusPill } from "./labels.js";
import { say, when } from "./words.js";

function title(step) {
  if (step.instruction) return say(`You said: ${step.instruction}`, `你说：${step.instruction}`);
  if (step.settles && step.answer?.choice === "yes") return say(`Step ${step.settles} took effect`, `第 ${step.settles} 步已生效`);
  if (step.settles) return say(`Step ${step.settles} had no effect`, `第 ${step.settles} 步未生效`);
  if (step.setup?.file) return say(`Attach ${step.setup.file}`, `放入文件 ${step.setup.file}`);
  if (step.setup) return say(`Set up ${step.setup.package}`, `准备 ${step.setup.package}`);
  if (step.action) return describe(step.action, step.decision);
  return step.answer ? say("You answered", "你已回答") : say("No action", "没有动作");
}

/** Says who answered a step's question, when, and which rule asked. */
function answerLine({ answer, decision, status, by }) {
  const asked = by !== "human" && status !== "handed_over";
  const agreed = ["yes", "always"].includes(answer.choice);
  const verdict = agreed ? say("Approved", "批准") : say("Refused", "拒绝");
  const who = answeredBy(asked ? verdict : say("Answered", "答复"), answer.by, answer.channel);
  return el("small.answer", {}, dotted(who, answer.time && when(answer.time), asked && decision && ruleName(decision)));
}

/** Returns the inside of a step's row. Routine steps carry no labels, so that the others stand out. */
export function stepRow(step) {
  const done = step.status === "done";
  const risky = ["credential", "irreversible", "forbidden"].includes(step.decision?.risk);
  const byHand = step.by === "human" && Boolean(step.action);
  const partOf = step.decision?.part_of;
  return [
    el("span.number", {}, String(step.number)),
    el("span.stack.tight", {},
      el("span.row", {},
        el("strong", {}, title(step)),
        byHand && pill("info", say("By hand", "人工操作")),
        partOf ? pill("plain", say(`Part of the payment in step ${partOf}`, `属于第 ${partOf} 步的那笔付款`)) : risky && riskPill(step.decision),
        !done && statusPill(step.status)),
      step.answer && !byHand && answerLine(step),
      step.reasoning && el("span.muted.clamp", { title: step.reasoning }, step.reasoning),
      step.plan && el("small.plan", {}, step.plan.replace(/\[x\]/gi, "☑").replace(/\[ ?\]/g, "☐")),
      !done && step.remark && el("small.clamp", { title: step.remark }, step.remark)),
  ];
}
