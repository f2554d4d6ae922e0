// Names and colours for the API's words. One that is unknown is shown as it came.

import { pill } from "./dom.js";
import { say } from "./words.js";

const labeller = (table) => (word) => {
  const [tone, english, chinese] = table[word] ?? ["plain", word, word];
  return pill(tone, say(english, chinese));
};

export const verdictPill = labeller({
  allow: ["good", "Allow", "放行"],
  notify: ["info", "Notify", "通知"],
  countdown: ["warn", "Countdown", "倒计时"],
  ask: ["warn", "Ask", "询问"],
  takeover: ["warn", "Take over", "人工接管"],
  block: ["bad", "Block", "禁止"],
});

const riskOrKind = labeller({
  read: ["plain", "Only reads", "只读"],
  write: ["plain", "Can be undone", "可撤销"],
  credential: ["warn", "Credential", "涉及凭据"],
  irreversible: ["bad", "Cannot be undone", "不可撤销"],
  forbidden: ["bad", "Forbidden", "严禁"],
  permission: ["warn", "Grants a permission", "授予权限"],
});

export const riskPill = ({ risk, kind }) => riskOrKind(risk === "irreversible" && kind === "permission" ? kind : risk);

/** For the status of a step, a task or a phone, and the outcome of a run. */
export const statusPill = labeller({
  idle: ["plain", "Idle", "空闲"],
  unavailable: ["bad", "Not ready", "不可用"],
  waiting: ["warn", "Needs you", "等你处理"],
  queued: ["plain", "Queued", "排队中"],
  running: ["info", "Running", "运行中"],
  paused: ["warn", "Paused", "已暂停"],
  finished: ["good", "Finished", "已完成"],
  refused: ["bad", "Refused", "已拒绝"],
  stopped: ["plain", "Stopped", "已停止"],
  unanswered: ["warn", "Unanswered", "无人应答"],
  gave_up: ["warn", "Gave up", "已放弃"],
  stuck: ["warn", "Stuck", "卡住了"],
  out_of_steps: ["warn", "Out of steps", "步数用尽"],
  timed_out: ["warn", "Timed out", "已超时"],
  interrupted: ["plain", "Interrupted", "已中断"],
  failed: ["bad", "Failed", "失败"],
  previewed: ["plain", "Previewed", "仅预览"],
  cut_off: ["warn", "Cut off", "意外终止"],
  damaged: ["bad", "Damaged", "记录损坏"],
  dropped: ["plain", "Dropped", "已作废"],
  unknown: ["warn", "Result unknown", "结果不明"],
  handed_over: ["info", "Handed over", "已交给人工"],
});

const verbs = {
  Launch: ["Open", "打开"],
  "Open Link": ["Open link", "打开链接"],
  Tap: ["Tap", "点击"],
  "Double Tap": ["Double tap", "双击"],
  "Long Press": ["Long press", "长按"],
  Swipe: ["Swipe", "滑动"],
  Drag: ["Drag", "拖动"],
  Type: ["Type", "输入"],
  Key: ["Press", "按键"],
  Back: ["Go back", "返回"],
  Home: ["Go home", "回到桌面"],
  Wait: ["Wait", "等待"],
  Take_over: ["Hand over", "请求接管"],
  Interact: ["Ask you", "请你选择"],
  Note: ["Take a note", "记录页面"],
  Call_API: ["Work on the notes", "整理记录"],
  finish: ["Finish", "结束"],
};

/** Returns text that is to be typed, with each secret named in plain words. */
export const typed = (text) => text?.replace(/\{\{\s*secret\s*:\s*([^{}\s]*)\s*\}\}/g, say("[secret $1]", "[机密 $1]"));

/** Names an action by what the gate read at its target, never by the model's claim. */
export function describe(action, decision) {
  const verb = say(...(verbs[action.action] ?? [action.action, action.action]));
  const object = action.app ?? action.url ?? typed(action.text) ?? action.key ?? (action.element && decision?.label);
  if (object) return say(`${verb} “${object}”`, `${verb}“${object}”`);
  if (action.seconds) return say(`${verb} ${action.seconds} s`, `${verb} ${action.seconds} 秒`);
  return action.element ? `${verb} (${action.element.join(", ")})` : verb;
}

/** Says how a question ended. */
export function ending({ kind, status, answer }) {
  if (status === "expired" && kind === "countdown") return say("Nobody objected, so it went ahead.", "无人反对，已继续执行。");
  if (status === "expired") return say("This question has expired.", "这个问题已过期。");
  if (!answer) return say("This question is closed.", "这个问题已关闭。");
  const choices = { yes: say("Approved", "已批准"), always: say("Approved", "已批准"), stop: say("Stopped", "已停止") };
  const answered = answer.choice !== "stop" && (kind === "takeover" || kind === "unclear");
  const what = answered ? say("Answered", "已回答") : (choices[answer.choice] ?? say("Refused", "已拒绝"));
  return [what, channelName(answer.channel), answer.by].filter(Boolean).join(" · ");
}

export const phoneName = (phone) => phone.model?.replaceAll("_", " ") || phone.id;

/** Adds the ID, since two phones may be of one model. */
export const phoneLabel = (phone) => (phone.model ? `${phoneName(phone)} (${phone.id})` : phone.id);

export const appName = (name) => (name === "System Home" ? say("Home screen", "桌面") : name);

export const channelName = (name) => say(name, { terminal: "终端", console: "控制台", link: "链接", command: "命令" }[name] ?? name);
