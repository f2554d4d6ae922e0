// Names and colours for the API's words. One that is unknown is shown as it came.

import { pill } from "./dom.js";
import { capital, phrase, say } from "./words.js";

const labeller = (table) => (word) => {
  const [tone, label] = table[word] ?? ["plain"];
  return pill(tone, label ? capital(say(label)) : word);
};

export const verdictPill = labeller({
  allow: ["good", phrase("allow")],
  notify: ["info", phrase("notify")],
  countdown: ["warn", phrase("countdown")],
  ask: ["warn", phrase("ask")],
  takeover: ["warn", phrase("verdict::Take over")],
  block: ["bad", phrase("block")],
});

const riskOrKind = labeller({
  read: ["plain", phrase("Only reads")],
  write: ["plain", phrase("Can be undone")],
  credential: ["warn", phrase("credential")],
  irreversible: ["bad", phrase("Cannot be undone")],
  forbidden: ["bad", phrase("forbidden")],
  permission: ["warn", phrase("Grants a permission")],
});

export const riskPill = ({ risk, kind }) => riskOrKind(risk === "irreversible" && kind === "permission" ? kind : risk);

/** For the status of a task or a phone, and the outcome of a run. */
export const statusPill = labeller({
  idle: ["plain", phrase("Idle")],
  unavailable: ["bad", phrase("Not ready")],
  waiting: ["warn", phrase("Needs you")],
  queued: ["plain", phrase("Queued")],
  running: ["info", phrase("running")],
  paused: ["warn", phrase("Paused")],
  finished: ["good", phrase("finished")],
  refused: ["bad", phrase("outcome::refused")],
  stopped: ["plain", phrase("stopped")],
  unanswered: ["warn", phrase("unanswered")],
  gave_up: ["warn", phrase("gave up")],
  stuck: ["warn", phrase("stuck")],
  out_of_steps: ["warn", phrase("out of steps")],
  timed_out: ["warn", phrase("timed out")],
  interrupted: ["plain", phrase("interrupted")],
  failed: ["bad", phrase("outcome::failed")],
  previewed: ["plain", phrase("previewed")],
  cut_off: ["warn", phrase("cut off")],
  damaged: ["bad", phrase("damaged")],
});

/** For the status of a step. */
export const stepPill = labeller({
  refused: ["bad", phrase("refused")],
  unanswered: ["warn", phrase("unanswered")],
  failed: ["bad", phrase("failed")],
  previewed: ["plain", phrase("previewed")],
  dropped: ["plain", phrase("dropped")],
  unknown: ["warn", phrase("result unknown")],
  handed_over: ["info", phrase("handed over")],
});

const verbs = {
  Launch: phrase("Open"),
  "Open Link": phrase("Open link"),
  Tap: phrase("Tap"),
  "Double Tap": phrase("Double tap"),
  "Long Press": phrase("Long press"),
  Swipe: phrase("Swipe"),
  Drag: phrase("Drag"),
  Type: phrase("Type"),
  Key: phrase("Press"),
  Back: phrase("Go back"),
  Home: phrase("Go home"),
  Wait: phrase("Wait"),
  Take_over: phrase("Hand over"),
  Interact: phrase("Ask you"),
  Note: phrase("Take a note"),
  Call_API: phrase("Work on the notes"),
  finish: phrase("Finish"),
};

/** Returns text that is to be typed, with each secret named in plain words. */
export const typed = (text) => text?.replace(/\{\{\s*secret\s*:\s*([^{}\s]*)\s*\}\}/g, say("[secret %s]", "$1"));

/** Names an action by what the gate read at its target, never by the model's claim. */
export function describe(action, decision) {
  if (decision?.rule === "code-from-phone") return say("Use the code from %s", decision.label);
  const verb = verbs[action.action] ? say(verbs[action.action]) : action.action;
  const object = action.app ?? action.url ?? typed(action.text) ?? action.key ?? (action.element && decision?.label);
  if (object) return say("action::%s “%s”", verb, object);
  if (action.seconds) return say("action::%s %s s", verb, action.seconds);
  return action.element ? `${verb} (${action.element.join(", ")})` : verb;
}

/** Says how a question ended. */
export function ending({ kind, status, answer }) {
  if (status === "expired" && kind === "countdown") return say("Nobody objected, so it went ahead.");
  if (status === "expired") return say("This question has expired.");
  if (!answer) return say("This question is closed.");
  const choices = { yes: phrase("approved"), always: phrase("approved"), stop: phrase("stopped") };
  const answered = answer.choice !== "stop" && (kind === "takeover" || kind === "unclear");
  const what = answered ? phrase("answered") : (choices[answer.choice] ?? phrase("refused"));
  return [capital(say(what)), channelName(answer.channel).trim(), answer.by].filter(Boolean).join(" · ");
}

export function phoneName(phone) {
  const model = phone.model?.replaceAll("_", " ");
  return model === "Simulated phone" ? say("Simulated phone") : model || phone.id;
}

/** Adds the ID, since two phones may be of one model. */
export const phoneLabel = (phone) => (phone.model ? `${phoneName(phone)} (${phone.id})` : phone.id);

export const appName = (name) => (name === "System Home" ? say("Home screen") : name);

const channels = {
  terminal: phrase("terminal"),
  console: phrase("console"),
  link: phrase("link"),
  command: phrase("command"),
};

/** Names the way by which an answer came, to stand within a sentence. */
export const channelName = (name = "") => (channels[name] ? say(channels[name]) : say("channel::%s", name));
