// The card that puts one question to the person.

import { get, post, route } from "./api.js";
import { countdown, minutes } from "./clock.js";
import { button, el, fill, notice, redraw } from "./dom.js";
import { claim, facts, opinion } from "./facts.js";
import { describe, riskPill } from "./labels.js";
import { Screen } from "./screen.js";
import { attempt } from "./shell.js";
import { takeoverForm } from "./takeover.js";
import { say } from "./words.js";

/** A new card ignores clicks for this long: they were meant for what was there before. */
const ARMING = 600;

const kinds = {
  confirm: { title: say("Approval needed", "需要你批准"), yes: say("Approve", "批准"), no: say("Refuse", "拒绝") },
  countdown: { title: say("About to go ahead", "即将执行"), yes: say("Go ahead now", "立即执行"), no: say("Don't", "不要执行") },
  unclear: { title: say("Did this take effect?", "这一步生效了吗？"), yes: say("It did", "已生效"), no: say("It did not", "未生效") },
  takeover: { title: say("Your turn", "请你接管"), yes: say("Done, go on", "完成，继续") },
  notify: { title: say("For your information", "通知") },
};

/** The screen that the question is about, at first cropped to its target. */
function evidence(q) {
  const figure = el("figure");
  const screen = new Screen();
  const target = q.decision.target;
  let whole = !target;
  const frame = () => screen.frame(whole ? undefined : (target.top + target.bottom) / 2);
  const zoom = button(".quiet", "zoom", say("Whole screen", "完整屏幕"), () => {
    zoom.setAttribute("aria-pressed", (whole = !whole));
    frame();
  }, { "aria-pressed": "false" });
  get(route("questions", q.id)).then(({ image }) => {
    if (!image) return;
    screen.show({ image, size: q.screen_size, protected: q.protected });
    screen.mark(q.action, q.decision);
    frame();
    fill(figure, screen.node, target && zoom);
  }, () => {}); // The facts stand without the picture.
  return figure;
}

function choiceButton(q, choice, answer) {
  const labels = { ...kinds[q.kind], always: say("Always in this run", "本次运行都允许"), stop: say("Stop the run", "停止运行") };
  const spec = { yes: ".primary", stop: ".quiet.danger" }[choice] ?? "";
  return button(spec, choice, labels[choice] ?? choice, () => answer(choice));
}

export class Card {
  #resuming = el("div", { role: "status" });
  #controls = el("fieldset", { disabled: true });

  /** onAnswered gets the closed question. A takeover shows its picture only if asked to. */
  constructor(q, { onAnswered, picture = q.kind !== "takeover" } = {}) {
    const takeover = q.kind === "takeover";
    const answer = async (choice) => {
      if (choice === "yes" && entry && !entry.ready()) return;
      this.#controls.disabled = true;
      const closed = await attempt(post(route("questions", q.id, "answer"), { choice, ...(choice === "yes" && entry?.read()) }));
      if (closed) onAnswered?.(closed);
      else this.#controls.disabled = false;
    };
    const entry = takeover ? takeoverForm(q, () => answer("yes")) : null;
    const clock = q.kind === "countdown"
      ? (s) => say(`Goes ahead in ${s} s`, `${s} 秒后执行`)
      : (s) => say(`Expires in ${minutes(s)}`, `${minutes(s)} 后过期`);
    const ownWords = takeover || q.kind === "unclear"; // The message is then the request itself.

    fill(this.#controls, entry?.node, el("div.row.choices", {}, q.choices.map((choice) => choiceButton(q, choice, answer))));
    this.node = el(`article.card.question.${q.kind}`, { tabindex: -1, "data-id": q.id, "aria-label": kinds[q.kind]?.title },
      el("header", {}, el("strong", {}, kinds[q.kind]?.title), q.kind !== "notify" && countdown(q.deadline, clock)),
      el("div.row", {},
        el("h2", {}, takeover || !q.action ? q.message : describe(q.action, q.decision)),
        !takeover && q.decision.risk && riskPill(q.decision.risk)),
      !takeover && q.summary && el("p.muted", {}, el("bdi", {}, q.summary)),
      this.#resuming,
      el("div.evidence", {},
        picture && evidence(q),
        takeover ? opinion(q.decision) : el("div.stack", {},
          facts(q.decision, q.app),
          opinion(q.decision),
          ownWords ? el("p", {}, q.message) : claim(q.message))),
      q.choices.length > 0 && this.#controls);
    setTimeout(() => (this.#controls.disabled = false), ARMING);
  }

  /** Shows that the takeover ends by itself at this time, or with no time that it does not. */
  resumeAt(time) {
    const text = (s) => say(`The screen is ordinary again. Going on in ${s} s.`, `屏幕已恢复正常，${s} 秒后继续。`);
    redraw(this.#resuming, [time], () => time && notice("info", countdown(time, text)));
  }
}
