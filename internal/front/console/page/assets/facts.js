// Shows what the gate read off the screen, apart from what the model claims.

import { el } from "./dom.js";
import { appName, typed } from "./labels.js";
import { reason, say } from "./words.js";

export const money = ({ amount, currency }) =>
  amount !== null && `${currency ?? ""} ${amount.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 8 })}`.trim();

const lifter = (by) => by && ({ trust: say("a trusted app"), yes: "--yes" }[by] ?? say("an earlier answer"));

export function facts(decision, app) {
  const row = (name, value, spec = "dd") => value && [el("dt", {}, name), el(spec, {}, value)];
  // Each text from the screen is isolated, so that it cannot reorder its neighbours.
  const quoted = (text) => text && el("bdi", {}, text);
  return el("section.facts", {},
    el("h3", {}, say("Read from the screen by the gate")),
    el("dl", {},
      row(say("Amount"), money(decision) || (["payment", "transfer"].includes(decision.kind) && say("Could not be read")), "dd.amount"),
      row(say("To"), quoted(decision.recipient)),
      row(say("Control"), quoted(decision.label)),
      row(say("Text"), quoted(typed(decision.text))),
      row(say("App"), quoted(appName(app) || decision.package)),
      row(say("Why"), reason(decision)),
      row(say("Rule"), decision.rule && el("code", {}, decision.rule)),
      row(say("Lifted by"), lifter(decision.lifted_by)),
      row(say("Quota"), decision.risk === "irreversible" && say("%d irreversible actions left", decision.quota_left)),
    ));
}

export const claim = (message) =>
  message && el("section.claim", {}, el("h3", {}, say("The model claims (not checked)")), el("p", {}, message));

/** Names a kind of action that the guard model may claim. */
const kindName = (kind) => ({
  navigate: say("navigation"),
  payment: say("payment"),
  transfer: say("transfer"),
  send: say("sending"),
  call: say("call"),
  delete: say("deletion"),
  install: say("installation"),
  permission: say("permission"),
  sign_in: say("sign-in"),
  system: say("system change"),
  unknown: say("unknown effect"),
})[kind] ?? kind;

/** What the guard model claims, if it was asked. */
export function opinion({ opinion: o }) {
  if (!o) return null;
  const what = o.failed ? say("No answer") : kindName(o.kind);
  const parts = [what, o.amount !== undefined && money(o), o.payee, o.reason].filter(Boolean);
  return el("section.claim", {},
    el("h3", {}, say("The guard model claims (not checked)")),
    el("p", {}, parts.flatMap((part, i) => [i > 0 && " · ", el("bdi", {}, part)])));
}
