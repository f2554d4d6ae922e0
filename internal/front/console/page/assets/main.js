// The owner's page: it picks the view and the phone, and says what is wrong.

import { get, route } from "./api.js";
import { button, el, empty, fill, notice, redraw, typing } from "./dom.js";
import { Drill } from "./drill.js";
import { ending, phoneName } from "./labels.js";
import { Live } from "./live.js";
import { doings, drawPhones, needsAnswer } from "./phones.js";
import { Runs } from "./runs.js";
import { mount, toast } from "./shell.js";
import { watchState } from "./stream.js";
import { say } from "./words.js";

const tabs = { live: say("Live", "实时"), drill: say("Drill", "演练"), runs: say("Runs", "记录") };
const troubles = {
  offline: ["bad", say("Connection lost.", "连接已断开。"), say("Trying again…", "正在重试…")],
  closed: ["plain", say("The console has closed.", "控制台已关闭。"), say("This is how things stood.", "以下是关闭前的状态。")],
  unauthorized: ["bad", say("This link is out of date.", "链接已失效。"), say("Open the one that phoneagent printed.", "请打开 phoneagent 打印的链接。")],
};

const nav = el("nav.tabs");
const notices = el("div.stack.notices", { "aria-live": "polite" });
const phones = el("aside.phones");
const main = el("main", { tabindex: -1 }, empty("", say("Connecting…", "正在连接…")));
const views = { live: new Live(), drill: new Drill(), runs: new Runs((task) => goTo(task.device)) };
const noPhone = empty(say("No phone yet", "还没有手机"), say(
  "Plug one in and turn on USB debugging, and it will appear here. To look around without one, run: phoneagent serve --demo",
  "插上手机并开启 USB 调试，它就会出现在这里。没有手机也可以先体验：phoneagent serve --demo",
));
const noTask = empty(say("Waiting for a task to begin", "等待任务开始"));

let state = null;
let trouble = null;
let selected = sessionStorage.getItem("phone");
let known = []; // The IDs of the questions that were open at the last look.

function select(id) {
  sessionStorage.setItem("phone", (selected = id));
  render();
}

function goTo(id) {
  location.hash = "#live";
  select(id);
}

function drawNotices(inView) {
  const waiting = state?.devices.filter((phone) => phone !== inView && doings(state, phone).asking) ?? [];
  const { devices: noPhones, model: noModel } = state?.problems ?? {};
  redraw(notices, [trouble, waiting, noPhones, noModel, inView?.problem], () => [
    trouble && notice(...troubles[trouble]),
    waiting.map((phone) => notice("warn", say(`${phoneName(phone)} (${phone.id}) needs you.`, `${phoneName(phone)}（${phone.id}）等你处理。`),
      button("", `show-${phone.id}`, say("Show", "查看"), () => goTo(phone.id)))),
    noPhones && notice("bad", say("No phone can be reached.", "连接不到手机。"), noPhones),
    inView?.problem && notice("bad", say("This phone is not ready.", "这台手机不可用。"), inView.problem),
    noModel && notice("bad", say("The model cannot be reached.", "连接不到模型。"), noModel),
  ]);
}

/** Says how closed questions ended, since someone else may have answered. It returns a new one, if any. */
function noteQuestions() {
  const open = state.questions.filter(needsAnswer);
  const fresh = open.find((q) => !known.includes(q.id));
  for (const id of known.filter((id) => !open.some((q) => q.id === id))) {
    get(`${route("questions", id)}?image=false`).then((q) => toast(ending(q)), () => {});
  }
  known = open.map((q) => q.id);
  return fresh;
}

/** A new question turns the page to its phone, unless the person is busy with another. */
function choosePhone(fresh) {
  const find = (id) => state.devices.find((phone) => phone.id === id);
  const phone = find(selected);
  const free = !phone || (!doings(state, phone).active && !doings(state, phone).asking && !typing());
  return (free && find(fresh?.device)) || phone || state.devices[0];
}

function render() {
  if (!state) {
    fill(main);
    return drawNotices();
  }
  const offered = Object.keys(tabs).filter((name) => name !== "drill" || state.can_start);
  const [named, id] = location.hash.slice(1).split("/");
  const tab = offered.includes(named) ? named : "live";
  const phone = choosePhone(noteQuestions());
  selected = phone?.id;

  document.title = known.length > 0 ? say("● Needs you · phoneagent", "● 等你处理 · phoneagent") : "phoneagent";
  redraw(nav, [tab, offered], () => offered.map((name) => el("a", { href: `#${name}`, name, "aria-current": name === tab && "page" }, tabs[name])));
  drawNotices(tab === "live" ? phone : null);
  drawPhones(phones, state, phone, select);
  phones.hidden = tab === "runs" || !phone;

  const view = tab === "runs" || phone ? views[tab].node : state.can_start ? noPhone : noTask;
  const entered = main.firstChild !== view;
  if (entered) fill(main, view);
  if (tab === "runs") views.runs.update(state, id, entered);
  else if (phone) views[tab].update(state, phone);
}

mount(nav, notices, el("div.page", {}, phones, main));
addEventListener("hashchange", render);
watchState((...news) => {
  [state, trouble] = news;
  render();
});
