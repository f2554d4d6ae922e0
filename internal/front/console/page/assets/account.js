// Shows the account of a run: how it ended, and what it did that matters.

import { el, notice, pill } from "./dom.js";
import { money } from "./facts.js";
import { appName, channelName, describe, stepPill, typed } from "./labels.js";
import { capital, phrase, reason, say, when } from "./words.js";

const isolated = (text) => text && el("bdi", {}, text);

/** Lists parts with dots between them. Each is isolated, so that right-to-left text cannot reorder its neighbours. */
export const dotted = (...parts) => parts.filter(Boolean).flatMap((part, i) => [i > 0 && " · ", isolated(part)]);

const lifts = { trust: phrase("allowed as a trusted app"), yes: phrase("allowed by --yes") };

/** Each way of answering, without a name and with one. */
const answers = {
  approved: [phrase("approved via %s"), phrase("approved by %s via %s")],
  refused: [phrase("refused via %s"), phrase("refused by %s via %s")],
  answered: [phrase("answered via %s"), phrase("answered by %s via %s")],
};

/** Says who answered, and where. */
export function answeredBy(how, name, channel) {
  const [unnamed, named] = answers[how];
  const where = channelName(channel);
  return capital(name ? say(named, name, where) : say(unnamed, where));
}

function decider(r) {
  const lifted = r.decided_by === r.decision.lifted_by;
  if (lifted) return capital(say(lifts[r.decided_by] ?? phrase("covered by an earlier answer")));
  if (r.decided_by === "gate") return capital(say("decided by the gate"));
  return answeredBy(r.sent ? "approved" : "refused", r.answered_by, r.decided_by);
}

export const ruleName = ({ rule }) => rule && say("rule %s", rule);

function entry(r, what, caveat, ...details) {
  const to = r.decision.recipient && say("to %s", r.decision.recipient);
  const step = say("Step %d", r.step);
  return el(
    "li",
    {},
    el("span.row", {}, el("span.what", {}, dotted(...what, to)), caveat, el("b.sum", {}, money(r.decision))),
    el("small", {}, dotted(step, appName(r.app), ...details)),
  );
}

/** Returns the line for something that was sent or refused. */
export function deed(r) {
  const d = r.decision;
  const secret = ["password", "code", "card"].includes(d.kind);
  const sent = d.text && !r.action?.text && !secret && `“${typed(d.text)}”`;
  const granted = d.kind === "permission" && reason(d);
  const caveat = {
    unknown: stepPill("unknown"),
    failed: pill("plain", say("Had no effect, a person says")),
  }[r.status];
  const what = [r.action && describe(r.action, d), sent || granted];
  return entry(r, what, caveat, decider(r), when(r.answered_at ?? r.time), ruleName(d));
}

function takeover(r) {
  const asked = ["Take_over", "Interact"].includes(r.action?.action) && r.action.message;
  const meant = r.action && r.decision.label && describe(r.action, r.decision);
  const what = [asked || meant || say("A person was asked to take over")];
  const unreturned = r.status !== "handed_over";
  if (unreturned) return entry(r, what, pill("warn", capital(say("never handed back"))), when(r.time));
  return entry(r, what, null, answeredBy("answered", r.answered_by, r.decided_by), when(r.answered_at));
}

function list(tone, heading, rulings, line) {
  if (!rulings?.length) return null;
  return el(`div.notice.${tone}`, {}, el("strong", {}, heading), el("ul.ledger", {}, rulings.map(line)));
}

export const grants = (ruling) => ruling.decision.kind === "permission";

/** Every ending says what was done that cannot be undone, and what is not known. */
export function outcome(result) {
  const lasting = result.irreversible?.filter((r) => !grants(r));
  const unseen = say("The model said this on a screen that it could not see.");
  const unknown = say("Takeovers: what was done on the phone in them is not known");
  return [
    result.message && el("p.message", {}, result.message),
    result.unseen && notice("warn", "", unseen),
    result.verified === true && notice("plain", "", say("A fresh check found the task complete.")),
    result.verified === false
      && notice("warn", "", say("No check has confirmed that the task is complete.")),
    list("warn", say("Sent, and cannot be undone"), lasting, deed),
    list("plain", say("Permissions granted"), result.irreversible?.filter(grants), deed),
    list("info", unknown, result.takeovers, takeover),
    list("plain", say("Refused"), result.refused, deed),
  ];
}
