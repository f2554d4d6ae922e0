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
let closed = false;

function close(title) {
  if (!closed) fill(main, empty(title, say("You can close this page.", "可以关闭此页面了。")));
  closed = true;
}

function show(q) {
  if (q.status !== "open") return close(ending(q));
  if (!card) {
    card = new Card(q, { picture: true, onAnswered: show });
    fill(main, el("div.stack.tight", {}, el("small", {}, q.device), el("p.clamp", {}, q.task)), card.node);
  }
  card.resumeAt(q.resuming_at);
}

async function watch() {
  while (!closed) {
    try {
      const response = await request(path);
      if (!card) setClock(response.headers.get("Date"));
      show(await response.json());
    } catch (error) {
      if ([401, 403, 404].includes(error.status)) close(say("This link is no longer valid.", "链接已失效。"));
      else if (!card) fill(main, empty(explain(error)));
    }
    await sleep(POLL);
  }
}

mount(null, main);
watch();
