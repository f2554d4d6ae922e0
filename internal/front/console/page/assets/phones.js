// The list of phones, and what each is doing.

import { button, el, redraw } from "./dom.js";
import { phoneName, statusPill } from "./labels.js";
import { say } from "./words.js";

export const needsAnswer = (question) => question.kind !== "notify";

/** Gathers what the state says about one phone. */
export function doings(state, phone) {
  const tasks = state.tasks.filter((task) => task.device === phone.id);
  const questions = state.questions.filter((question) => question.device === phone.id);
  const active = tasks.find((task) => task.status === "running" || task.status === "paused");
  const asking = questions.some(needsAnswer);
  const ended = [...state.earlier_tasks, ...tasks].filter((task) => task.device === phone.id && task.status === "ended");
  const latest = active ?? ended.at(-1);
  return {
    active,
    asking,
    questions,
    ended,
    latest,
    earlier: ended.filter((task) => task !== latest),
    takeover: questions.find((question) => question.kind === "takeover"),
    queued: tasks.filter((task) => task.status === "queued"),
    status: asking ? "waiting" : (active?.status ?? (phone.problem ? "unavailable" : "idle")),
  };
}

export function drawPhones(node, state, selected, select) {
  const rows = state.devices.map((phone) => {
    const { status, active, queued } = doings(state, phone);
    return { phone, status, task: active?.task, queued: queued.length };
  });
  redraw(node, [rows, selected?.id, state.model], () => [
    el("h2", {}, say("Phones")),
    rows.map(({ phone, status, task, queued }) => button(".phone", `phone-${phone.id}`, [
      el("strong", {}, phoneName(phone)),
      el("span.row.spread", {}, el("small", {}, phone.id), statusPill(status)),
      el("small.doing", {}, queued > 0 && say("(+%d queued) ", queued), task),
    ], () => select(phone.id), { "aria-current": String(phone === selected) })),
    state.model && [el("h2", {}, say("Model")), el("small.model", {}, state.model)],
  ]);
}
