// The main view: one phone's screen, its questions and its task.

import { Card } from "./card.js";
import { Composer } from "./composer.js";
import { el, fill, typing } from "./dom.js";
import { Endings } from "./endings.js";
import { Hands } from "./hands.js";
import { appName } from "./labels.js";
import { Mirror } from "./mirror.js";
import { doings, needsAnswer } from "./phones.js";
import { Screen } from "./screen.js";
import { narrow, reveal } from "./steady.js";
import { drawQueue, TaskPanel } from "./task.js";

/** A card counts as in view if this many pixels of it are. */
const GLIMPSE = 120;

export class Live {
  #screen = new Screen();
  #mirror = new Mirror(this.#screen, () => this.#overlay());
  #hands = new Hands(this.#mirror);
  #caption = el("small.caption");
  #composer = new Composer();
  #queue = el("section.card.queue");
  #endings = new Endings();
  #task = new TaskPanel();
  #questions = el("div.stack.questions");
  #cards = new Map();
  #now = null;

  // What a person aims at comes first, so that whatever arrives unasked comes below it.
  node = el("div.view.live", {},
    this.#composer.node,
    this.#questions,
    el("div.stage", {}, el("div.device", {}, this.#screen.node), this.#caption),
    el("div.stack.panels", {}, this.#hands.node, this.#queue, this.#endings.node, this.#task.node));

  update(state, phone) {
    const watched = this.#now?.active?.id;
    const now = (this.#now = doings(state, phone));
    const polled = now.takeover || (!now.active && state.can_start);
    this.#mirror.follow(phone.id, polled ? null : (now.latest?.screen_id ?? ""));
    this.#overlay();
    this.#drawCards(now.questions, phone);
    this.#composer.update(phone, now, state);
    drawQueue(this.#queue, now.queued);
    this.#endings.update(now.earlier, state);
    this.#task.update(now.latest, state, now.asking);

    const justEnded = now.ended.some((task) => task.id === watched);
    if (justEnded && narrow() && !now.asking && !typing()) {
      reveal(now.active ? (this.#endings.node.firstChild ?? this.#task.head) : this.#task.head);
    }
  }

  showsQuestion() {
    const { top, bottom } = this.#questions.getBoundingClientRect();
    return bottom > GLIMPSE && top < innerHeight - GLIMPSE;
  }

  revealQuestion() {
    if (!this.showsQuestion()) reveal(this.#questions, "start");
  }

  /** The next touch is drawn only on the screen that it was chosen on. */
  #overlay() {
    const { active, takeover } = this.#now;
    const shown = this.#screen.shown;
    const next = active?.screen_id === shown?.id ? active?.next : null;
    if (!takeover) this.#screen.mark(next?.action, next?.decision);
    fill(this.#caption, appName(shown?.app));
    this.#hands.update(takeover);
  }

  #drawCards(questions, phone) {
    for (const [id, card] of this.#cards) {
      if (questions.some((q) => q.id === id)) continue;
      if (card.node.contains(document.activeElement)) this.node.closest("main").focus({ preventScroll: true });
      card.node.remove();
      this.#cards.delete(id);
    }
    for (const q of questions) {
      if (!this.#cards.has(q.id)) {
        const card = new Card(q, { phone });
        this.#cards.set(q.id, card);
        if (needsAnswer(q)) this.#questions.prepend(card.node);
        else this.#questions.append(card.node);
        // The card takes the focus, never a button: a stray Enter must not answer.
        if (needsAnswer(q) && !typing()) card.node.focus({ preventScroll: true });
      }
      this.#cards.get(q.id).update(q);
    }
  }
}
