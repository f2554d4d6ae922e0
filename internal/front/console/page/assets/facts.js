// Shows what the gate read off the screen, apart from what the model claims.

import { el } from "./dom.js";
import { appName, typed } from "./labels.js";
import { say } from "./words.js";

export const money = ({ amount, currency }) =>
  amount !== null && `${currency ?? ""} ${amount.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 8 })}`.trim();

export function facts(decision, app) {
  const row = (english, chinese, value, spec = "dd") => value && [el("dt", {}, say(english, chinese)), el(spec, {}, value)];
  // Each text from the screen is isolated, so that it cannot reorder its neighbours.
  const quoted = (text) => text && el("bdi", {}, text);
  return el("section.facts", {},
    el("h3", {}, say("Read from the screen by the gate", "安全门从屏幕上读到")),
    el("dl", {},
      row("Amount", "金额", money(decision) || (["payment", "transfer"].includes(decision.kind) && say("Could not be read", "未能读出")), "dd.amount"),
      row("To", "对方", quoted(decision.recipient)),
      row("Control", "控件", quoted(decision.label)),
      row("Text", "内容", quoted(typed(decision.text))),
      row("App", "应用", quoted(appName(app) || decision.package)),
      row("Why", "原因", decision.reason),
      row("Rule", "规则", decision.rule && el("code", {}, decision.rule)),
      row("Lifted by", "放行依据", decision.lifted_by),
      row("Quota", "额度", decision.risk === "irreversible" && say(`${decision.quota_left} irreversible actions left`, `还剩 ${decision.quota_left} 次不可撤销操作`)),
    ));
}

export const claim = (message) =>
  message && el("section.claim", {}, el("h3", {}, say("The model claims (not checked)", "模型的说法（未经核实）")), el("p", {}, message));

/** Names a kind of action that the guard model may claim. */
const kindName = (kind) => ({
  navigate: say("navigation", "浏览"),
  payment: say("payment", "支付"),
  transfer: say("transfer", "转账"),
  send: say("sending", "发送"),
  call: say("call", "通话"),
  delete: say("deletion", "删除"),
  install: say("installation", "安装"),
  permission: say("permission", "授权"),
  sign_in: say("sign-in", "登录"),
  system: say("system change", "系统设置"),
  unknown: say("unknown effect", "后果未知"),
})[kind] ?? kind;

/** What the guard model claims, if it was asked. */
export function opinion({ opinion: o }) {
  if (!o) return null;
  const what = o.failed ? say("No answer", "没有答复") : kindName(o.kind);
  const parts = [what, o.amount !== undefined && money(o), o.payee, o.reason].filter(Boolean);
  return el("section.claim", {},
    el("h3", {}, say("The guard model claims (not checked)", "守护模型的说法（未经核实）")),
    el("p", {}, parts.flatMap((part, i) => [i > 0 && " · ", el("bdi", {}, part)])));
}
