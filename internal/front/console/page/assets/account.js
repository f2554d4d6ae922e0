// Shows the account of a run: how it ended, and what it did that matters.

import { el, notice, pill } from "./dom.js";
import { money } from "./facts.js";
import { appName, channelName, describe, statusPill, typed } from "./labels.js";
import { say, when } from "./words.js";

const isolated = (text) => text && el("bdi", {}, text);

/** Lists parts with dots between them. Each is isolated, so that right-to-left text cannot reorder its neighbours. */
export const dotted = (...parts) => parts.filter(Boolean).flatMap((part, i) => [i > 0 && " · ", isolated(part)]);

const liftedBy = (by) =>
  ({
    trust: say("Allowed as a trusted app", "受信任的应用，已放行"),
    yes: say("Allowed by --yes", "已由 --yes 放行"),
  })[by] ?? say("Covered by an earlier answer", "沿用之前的回答");

/** Says who answered, and where. */
export function answeredBy(verb, name, channel) {
  const where = channelName(channel);
  if (!name) return say(`${verb} via ${where}`, `经${where}${verb}`);
  return say(`${verb} by ${name} via ${where}`, `由 ${name} 经${where}${verb}`);
}

function decider(r) {
  if (r.decided_by === r.decision.lifted_by) return liftedBy(r.decided_by);
  if (r.decided_by === "gate") return say("Decided by the gate", "由安全门决定");
  const verb = r.sent ? say("Approved", "批准") : say("Refused", "拒绝");
  return answeredBy(verb, r.answered_by, r.decided_by);
}

export const ruleName = ({ rule }) => rule && say(`rule ${rule}`, `规则 ${rule}`);

function entry(r, what, caveat, ...details) {
  const to = r.decision.recipient && say(`to ${r.decision.recipient}`, `对方 ${r.decision.recipient}`);
  const step = say(`Step ${r.step}`, `第 ${r.step} 步`);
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
  const granted = d.kind === "permission" && d.reason;
  const caveat = {
    unknown: statusPill("unknown"),
    failed: pill("plain", say("Had no effect, a person says", "经人工确认未生效")),
  }[r.status];
  const what = [r.action && describe(r.action, d), sent || granted];
  return entry(r, what, caveat, decider(r), when(r.answered_at ?? r.time), ruleName(d));
}

function takeover(r) {
  const asked = ["Take_over", "Interact"].includes(r.action?.action) && r.action.message;
  const meant = r.action && r.decision.label && describe(r.action, r.decision);
  const what = [asked || meant || say("A person was asked to take over", "请人工接管")];
  if (r.status !== "handed_over") return entry(r, what, pill("warn", say("Never handed back", "未交还")), when(r.time));
  return entry(r, what, null, answeredBy(say("Answered", "答复"), r.answered_by, r.decided_by), when(r.answered_at));
}

function list(tone, heading, rulings, line) {
  if (!rulings?.length) return null;
  return el(`div.notice.${tone}`, {}, el("strong", {}, heading), el("ul.ledger", {}, rulings.map(line)));
}

export const grants = (ruling) => ruling.decision.kind === "permission";

/** Every ending says what was done that cannot be undone, and what is not known. */
export function outcome(result) {
  const lasting = result.irreversible?.filter((r) => !grants(r));
  const unseen = say("The model said this on a screen that it could not see.", "模型是在看不到屏幕的情况下这样说的。");
  const unknown = say(
    "Takeovers: what was done on the phone in them is not known",
    "人工接管：期间在手机上做了什么，无从得知",
  );
  return [
    result.message && el("p.message", {}, result.message),
    result.unseen && notice("warn", "", unseen),
    result.verified === true && notice("plain", "", say("A fresh check found the task complete.", "经核查，任务已完成。")),
    result.verified === false
      && notice("warn", "", say("No check has confirmed that the task is complete.", "任务是否完成，未能通过核查确认。")),
    list("warn", say("Sent, and cannot be undone", "已发出且不可撤销"), lasting, deed),
    list("plain", say("Permissions granted", "已授予的权限"), result.irreversible?.filter(grants), deed),
    list("info", unknown, result.takeovers, takeover),
    list("plain", say("Refused", "已拒绝"), result.refused, deed),
  ];
}
