// The card that puts one question to the person.

import { dotted } from "./account.js";
import { get, post, route } from "./api.js";
import { approver } from "./approver.js";
import { countdown, minutes } from "./clock.js";
import { button, el, notice, redraw } from "./dom.js";
import { dropDraft, keepDraft } from "./drafts.js";
import { claim, facts, opinion } from "./facts.js";
import { appName, describe, phoneLabel, riskPill } from "./labels.js";
import { Screen } from "./screen.js";
import { attempt } from "./shell.js";
import { steady } from "./steady.js";
import { takeoverForm } from "./takeover.js";
import { reason, say } from "./words.js";

const wording = (kind) => ({
  confirm: { title: say("Approval needed"), yes: say("Approve"), no: say("Refuse") },
  countdown: { title: say("About to go ahead"), yes: say("Go ahead now"), no: say("Don't") },
  unclear: { title: say("Did this take effect?"), yes: say("It did"), no: say("It did not") },
  takeover: { title: say("Your turn"), yes: say("Done, go on") },
  notify: { title: say("For your information") },
})[kind] ?? {};

/** The whole screen that the question is about. Its room is kept from the start, so that its arrival moves nothing. */
function evidence(q) {
  const screen = new Screen(q.screen_size);
  const zoom = button(".quiet", "zoom", say("Enlarge"), () => {
    zoom.setAttribute("aria-pressed", figure.classList.toggle("large"));
  }, { "aria-pressed": "false" });
  const figure = el("figure", {}, screen.node, zoom);
  get(route("questions", q.id)).catch(() => ({})).then(({ image }) => { // The facts stand without the picture.
    screen.show({ image, size: q.screen_size, protected: q.protected });
    if (image) screen.mark(q.action, q.decision);
  });
  return figure;
}

/** Names the phone and the task. It opens to show all of a long task, and the app's package. */
function origin(q, phone) {
  return el("details.origin", {},
    el("summary", {}, el("span.clamp", {}, el("b", {}, phoneLabel(phone)), " · ", dotted(q.task))),
    el("small", {}, dotted(say("Step %d", q.step), appName(q.app), q.decision.package)));
}

/** Why the gate hands over, unless the request, which is in the run's language, has said it in the page's. */
function unsaidReason({ decision, message = "" }) {
  const why = decision.verdict === "takeover" && reason(decision);
  return why && !message.includes(why) && el("p.muted", {}, why);
}

function choiceButton(q, choice, answer) {
  const labels = { ...wording(q.kind), always: say("Always in this run"), stop: say("Stop the run") };
  const spec = { yes: ".primary", stop: ".quiet.danger" }[choice] ?? "";
  return button(spec, choice, labels[choice] ?? choice, () => answer(choice));
}

export class Card {
  #summary = el("bdi");
  #request = el("span");
  #hint = el("div", { role: "status" });
  #resuming = el("div", { role: "status" });

  /** onAnswered gets the closed question. A takeover shows its picture only if asked to. */
  constructor(q, { phone = { id: q.device }, onAnswered, picture = q.kind !== "takeover" } = {}) {
    const takeover = q.kind === "takeover";
    const name = approver();
    const answer = async (choice) => {
      if (choice === "yes" && entry && !entry.ready()) return;
      controls.disabled = true;
      const body = { choice, by: name.read(), ...(choice === "yes" && entry?.read()) };
      const closed = await attempt(post(route("questions", q.id, "answer"), body));
      controls.disabled = Boolean(closed);
      if (!closed) return;
      dropDraft(q.id);
      onAnswered?.(closed);
    };
    const entry = takeover ? takeoverForm(q, () => answer("yes")) : null;
    const clock = q.kind === "countdown"
      ? (s) => say("Goes ahead in %d s", s)
      : (s) => say("Expires in %s", minutes(s));
    const { title } = wording(q.kind);

    const choices = steady(el("fieldset.row.choices", {}, q.choices.map((choice) => choiceButton(q, choice, answer))));
    const controls = el("fieldset", {}, entry?.node, name.node, choices);
    this.node = el(`article.card.question.${q.kind}`, { tabindex: -1, "data-id": q.id, "aria-label": title },
      el("header", {}, el("strong", {}, title), q.kind !== "notify" && countdown(q.deadline, clock)),
      origin(q, phone),
      el("div.row", {},
        el("h2", {}, takeover || !q.action ? this.#request : describe(q.action, q.decision)),
        !takeover && q.decision.risk && riskPill(q.decision)),
      !takeover && q.summary && el("p.muted", {}, this.#summary),
      takeover && unsaidReason(q),
      this.#hint,
      el("div.evidence", {},
        picture && evidence(q),
        takeover ? opinion(q.decision) : el("div.stack", {},
          facts(q.decision, q.app),
          opinion(q.decision),
          q.kind === "unclear" ? q.action && el("p", {}, this.#request) : claim(q.message))),
      q.choices.length > 0 && controls,
      this.#resuming);
    keepDraft(this.node, q.id);
    this.update(q);
  }

  /** Shows what can change while a question is open: the language of its words, its hint, and when a takeover ends. */
  update({ summary, message, hint, resuming_at: time }) {
    const text = (s) => say("The screen is ordinary again. Going on in %d s.", s);
    redraw(this.#summary, [summary], () => summary);
    redraw(this.#request, [message], () => message);
    redraw(this.#hint, [hint], () => hint && notice("info", "", hint));
    redraw(this.#resuming, [time], () => time && notice("info", countdown(time, text)));
  }
}
