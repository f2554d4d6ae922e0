// The form by which a person hands something back after a takeover.

import { el, field, form, notice } from "./dom.js";
import { say } from "./words.js";

/** Returns the form, ready(), which says whether it may be sent, and read(), which gives its part of the answer. */
export function takeoverForm(q, submit) {
  const code = el("input", { name: "code", autocomplete: "one-time-code", autocapitalize: "off", spellcheck: "false" });
  const choice = el("input", { name: "choice" });
  const note = el("input", { name: "note" });
  const secret = el("input", { name: "secret", type: "password", autocomplete: "off" });
  const secretField = field(say("Password or PIN"), secret, say("Goes to the phone only. The model never sees it."));

  // An answer closes the question and its link, so a code is not left out by a slip.
  const entered = el("input.tick", { name: "entered", type: "checkbox" });
  const missing = el("div.stack", { hidden: true },
    notice("warn", "", say("Nothing is filled in yet.")),
    el("label", {}, entered, " ", say("I entered it on the phone")));

  const node = form(".stack", submit,
    q.protected && notice("plain", "", say("This screen is protected, so it cannot be touched from here.")),
    q.secret && !q.on_phone && secretField,
    !q.on_phone && el("div.pair", {}, field(say("Verification code"), code), field(say("Your choice"), choice)),
    field(say("Note for the model"), note),
    !q.secret && !q.on_phone && el("details", {}, el("summary", {}, say("Give a password or PIN")), secretField),
    missing,
    el("button", { hidden: true })); // Lets Enter submit a form of several fields.

  const filled = (inputs) => Object.fromEntries(Object.entries(inputs).filter(([, value]) => value !== ""));
  const read = () => ({
    values: filled({ code: code.value.trim(), choice: choice.value.trim() }),
    secrets: filled({ PASSWORD: secret.value }),
    note: note.value.trim(),
  });
  const ready = () => {
    const empty = [code, choice, note, secret].every((input) => input.value.trim() === "");
    if (!q.wants_code || !empty || entered.checked) return true;
    missing.hidden = false;
    (q.secret ? secret : code).focus();
    return false;
  };
  return { node, ready, read };
}
