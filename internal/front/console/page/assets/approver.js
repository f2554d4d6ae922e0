// The name that goes on record with a person's answers. It is asked for once.

import { el, field } from "./dom.js";
import { say } from "./words.js";

const KEY = "name";

/** Returns the part of a card that asks for the name, or later shows it, and read(), which gives and keeps it. */
export function approver() {
  const known = localStorage.getItem(KEY);
  const input = el("input", { name: "by", value: known, maxlength: 64, autocomplete: "name" });
  const hint = say("Goes on record with your answers. It is not verified.");
  const question = field(say("Your name"), input, hint);
  const read = () => {
    localStorage.setItem(KEY, input.value.trim());
    return input.value.trim();
  };
  if (known === null) return { node: question, read };
  const title = known
    ? say("Answering as %s", known)
    : say("Answering without a name");
  return { node: el("details", {}, el("summary", {}, title), question), read };
}
