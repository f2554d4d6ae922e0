// The page behind a link that can see and answer one question only.

import { request, route, sleep, token } from "./api.js";
import { Card } from "./card.js";
import { setClock } from "./clock.js";
import { el, empty, fill } from "./dom.js";
import { ending } from "./labels.js";
import { mount } from "./shell.js";
import { explain, say } from "./words.js";

const POLL = 1000;
const main = el("main.stack.alone", { "aria-live": "polite" });
const path = `${route("questions", token.slice(0, token.lastIndexOf(".")))}?image=false`;
let card = null;
let question = null;
let dead = false;

const closed = () => dead || (question !== null && question.status !== "open");

function draw() {
  if (closed()) {
    const title = dead ? say("This link is no longer valid.") : ending(question);
    return fill(main, empty(title, say("You can close this page.")));
  }
  if (!question) return;
  if (!card) {
    card = new Card(question, { picture: true, onAnswered: show });
    fill(main, card.node);
  }
  card.update(question);
}

function show(q) {
  if (closed()) return;
  question = q;
  draw();
}

async function watch() {
  while (!closed()) {
    try {
      const response = await request(path);
      if (!card) setClock(response.headers.get("Date"));
      show(await response.json());
    } catch (error) {
      if (closed()) return;
      dead = [401, 403, 404].includes(error.status);
      if (dead) draw();
      else if (!card) fill(main, empty(explain(error)));
    }
    await sleep(POLL);
  }
}

mount(() => {
  card = null;
  draw();
  return { content: main };
});
watch();
