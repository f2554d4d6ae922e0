// Shows the steps of a run.

import { answeredBy, dotted, ruleName } from "./account.js";
import { el, pill } from "./dom.js";
import { describe, riskPill, stepPill } from "./labels.js";
import { capital, say, when } from "./words.js";

function title(step) {
  if (step.instruction) return say("You said: %s", step.instruction);
  if (step.settles && step.answer?.choice === "yes") return say("Step %d took effect", step.settles);
  if (step.settles) return say("Step %d had no effect", step.settles);
  if (step.setup?.file) return say("Attach %s", step.setup.file);
  if (step.setup?.kind === "unlock") return say("Enter the lock screen's PIN");
  if (step.setup?.kind === "lock") return say("Lock the phone");
  if (step.setup) return say("Set up %s", step.setup.package);
  if (step.action) return describe(step.action, step.decision);
  return step.answer ? say("You answered") : say("No action");
}

/** Says who answered a step's question, when, and which rule asked. */
function answerLine({ answer, decision, status, by }) {
  const asked = by !== "human" && status !== "handed_over";
  const agreed = ["yes", "always"].includes(answer.choice);
  const verdict = agreed ? "approved" : "refused";
  const who = answeredBy(asked ? verdict : "answered", answer.by, answer.channel);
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
        byHand && pill("info", say("By hand")),
        partOf ? pill("plain", capital(say("part of the payment in step %d", partOf))) : risky && riskPill(step.decision),
        !done && stepPill(step.status)),
      step.answer && !byHand && answerLine(step),
      step.reasoning && el("span.muted.clamp", { title: step.reasoning }, step.reasoning),
      step.plan && el("small.plan", {}, step.plan.replace(/\[x\]/gi, "☑").replace(/\[ ?\]/g, "☐")),
      !done && step.remark && el("small.clamp", { title: step.remark }, step.remark)),
  ];
}
