// The main view: one phone's screen, its questions and its task.

import { Card } from "./card.js";
import { Composer } from "./composer.js";
import { el, typing } from "./dom.js";
import { Hands } from "./hands.js";
import { Mirror } from "./mirror.js";
import { doings, needsAnswer } from "./phones.js";
import { Screen } from "./screen.js";
import { TaskPanel } from "./task.js";

export class Live {
  #screen = new Screen();
  #mirror = new Mirror(this.#screen, () => this.#overlay());
  #hands = new Hands(this.#mirror);
  #caption = el("small.caption");
  #composer = new Composer();
  #task = new TaskPanel();
  #questions = el("div.stack.questions");
  #cards = new Map();
  #now = null;

  node = el("div.view", {},
    this.#questions,
    el("div.stage", {}, el("div.device", {}, this.#screen.node), this.#caption),
    el("div.stack.panels", {}, this.#hands.node, this.#composer.node, this.#task.node));

  update(state, phone) {
    const now = (this.#now = doings(state, phone));
    now.takeover = now.questions.find((q) => q.kind === "takeover");
    const polled = now.takeover || (!now.active && state.can_start);
    this.#mirror.follow(phone.id, polled ? null : (now.latest?.screen_id ?? ""));
    this.#overlay();
    this.#drawCards(now.questions);
    this.#composer.update(phone, now.active, now.queued, state);
    this.#task.update(now.latest, state.can_start, now.asking);
  }

  /** The next touch is drawn only on the screen that it was chosen on. */
  #overlay() {
    const { active, takeover } = this.#now;
    const shown = this.#screen.shown;
    const next = active?.screen_id === shown?.id ? active?.next : null;
    if (!takeover) this.#screen.mark(next?.action, next?.decision);
    this.#caption.textContent = shown?.app ?? "";
    this.#hands.update(takeover);
  }

  #drawCards(questions) {
    for (const [id, card] of this.#cards) {
      if (questions.some((q) => q.id === id)) continue;
      if (card.node.contains(document.activeElement)) this.node.closest("main").focus({ preventScroll: true });
      card.node.remove();
      this.#cards.delete(id);
    }
    for (const q of questions) {
      if (!this.#cards.has(q.id)) {
        const card = new Card(q);
        this.#cards.set(q.id, card);
        if (needsAnswer(q)) this.#questions.prepend(card.node);
        else this.#questions.append(card.node);
        // The card takes the focus, never a button: a stray Enter must not answer.
        if (needsAnswer(q) && !typing()) card.node.focus();
      }
      this.#cards.get(q.id).resumeAt(q.resuming_at);
    }
  }
}
