// The owner's page: it picks the view and the phone, and says what is wrong.

import { get, route } from "./api.js";
import { button, el, empty, fill, notice, redraw } from "./dom.js";
import { dropDraft } from "./drafts.js";
import { Drill } from "./drill.js";
import { ending, phoneLabel } from "./labels.js";
import { Live } from "./live.js";
import { doings, drawPhones, needsAnswer } from "./phones.js";
import { Runs } from "./runs.js";
import { Schedules } from "./schedules.js";
import { mount, toast } from "./shell.js";
import { disarm } from "./steady.js";
import { watchState } from "./stream.js";
import { say } from "./words.js";

const tabs = () => ({
  live: say("Live"),
  drill: say("Drill"),
  schedules: say("Schedules"),
  runs: say("Runs"),
});
const troubles = () => ({
  offline: ["bad", say("Connection lost."), say("Trying again…")],
  closed: ["plain", say("The console has closed."), say("This is how things stood.")],
  unauthorized: ["bad", say("This link is out of date."), say("Open the one that phoneagent printed.")],
});

// These are made anew for each language.
let nav, notices, phones, main, views;

let state = null;
let trouble = null;
let known = []; // The IDs of the questions that were open at the last look.
let inView = null; // The phone whose Live view is shown.

function build() {
  nav = el("nav.tabs");
  notices = el("div.stack.notices", { "aria-live": "polite" });
  phones = el("aside.phones");
  main = el("main", { tabindex: -1 }, empty("", say("Connecting…")));
  views = {
    live: new Live(),
    drill: new Drill(),
    schedules: new Schedules(),
    runs: new Runs((task) => goTo(task.device)),
    noTask: empty(say("Waiting for a task to begin")),
    noPhone: empty(say("No phone yet"), say("Plug one in and turn on USB debugging, and it will appear here. To look around without one, run: phoneagent serve --demo")),
  };
  if (state || trouble) queueMicrotask(render);
  return { tabs: nav, content: el("div.page", {}, phones, main), notices };
}

function select(id) {
  sessionStorage.setItem("phone", id);
  render();
}

function goTo(id) {
  location.hash = "#live";
  select(id);
  views.live.revealQuestion();
}

function drawNotices() {
  const unseen = (phone) => phone.id !== inView?.id || !views.live.showsQuestion();
  const waiting = state?.devices.filter((phone) => doings(state, phone).asking && unseen(phone)) ?? [];
  const { devices: noPhones, model: noModel, notifier } = state?.problems ?? {};
  const failedAt = notifier?.split(" ")[0]; // The same in either language.
  const undelivered = failedAt !== sessionStorage.getItem("notifier") && notifier;
  const dismiss = () => {
    sessionStorage.setItem("notifier", failedAt);
    drawNotices();
  };
  redraw(notices, [trouble, waiting, noPhones, noModel, undelivered, inView?.problem], () => {
    disarm(); // A notice that goes may uncover a button.
    return [
      waiting.map((phone) => notice("warn", say("%s needs you.", phoneLabel(phone)),
        button("", `show-${phone.id}`, say("Show"), () => goTo(phone.id)))),
      trouble && notice(...troubles()[trouble]),
      noPhones && notice("bad", say("No phone can be reached."), noPhones),
      inView?.problem && notice("bad", say("This phone is not ready."), inView.problem),
      noModel && notice("bad", say("The model cannot be reached."), noModel),
      undelivered && notice("bad", say("A message was not delivered."),
        [undelivered, " ", button(".quiet", "dismiss-notifier", say("Dismiss"), dismiss)]),
    ];
  });
}

/** Says how closed questions ended, since someone else may have answered. */
function noteQuestions() {
  const open = state.questions.filter(needsAnswer).map((q) => q.id);
  for (const id of known.filter((id) => !open.includes(id))) {
    dropDraft(id);
    get(`${route("questions", id)}?image=false`).then((q) => toast(ending(q)), () => {});
  }
  known = open;
}

/** A new tab opens on a phone that is asking. From then on only the person changes it, even across a reload. */
function choosePhone() {
  const find = (id) => state.devices.find((phone) => phone.id === id);
  const chosen = sessionStorage.getItem("phone");
  const phone = chosen ? (find(chosen) ?? state.devices[0]) : (find(state.questions.find(needsAnswer)?.device) ?? state.devices[0]);
  if (phone) sessionStorage.setItem("phone", phone.id);
  return phone;
}

function render() {
  if (!state) {
    fill(main);
    return drawNotices();
  }
  const lacking = { drill: !state.can_start, schedules: !state.schedules };
  const offered = Object.keys(tabs()).filter((name) => !lacking[name]);
  const [named, id] = location.hash.slice(1).split("/");
  const tab = offered.includes(named) ? named : "live";
  const phone = choosePhone();
  inView = tab === "live" ? phone : null;
  noteQuestions();

  document.title = known.length > 0 ? say("● Needs you · phoneagent") : "phoneagent";
  redraw(nav, [tab, offered], () => offered.map((name) => el("a", { href: `#${name}`, name, "aria-current": name === tab && "page" }, tabs()[name])));
  drawPhones(phones, state, phone, select);
  const forAllPhones = tab === "runs" || tab === "schedules";
  phones.hidden = forAllPhones || !phone;

  const view = forAllPhones || phone ? views[tab].node : state.can_start ? views.noPhone : views.noTask;
  const entered = main.firstChild !== view;
  if (entered) fill(main, view);
  if (tab === "runs") views.runs.update(state, id, entered);
  else if (forAllPhones || phone) views[tab].update(state, phone);
  drawNotices();
}

mount(build);
addEventListener("hashchange", render);
addEventListener("scroll", drawNotices, { passive: true });
watchState((...news) => {
  [state, trouble] = news;
  render();
});
