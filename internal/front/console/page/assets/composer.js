// The box in which a person starts a task, queues one, or steers the one that runs.

import { post } from "./api.js";
import { button, el, form, redraw } from "./dom.js";
import { attempt, toast } from "./shell.js";
import { control } from "./task.js";
import { say } from "./words.js";

const examples = say(
  ["Buy a mug", "Send “hi” to Alice", "Sign in to the bank and transfer 25 to Alice", "Turn on Bluetooth"],
  ["购买咖啡", "给李四发消息：你好", "登录测试银行，给张三转账 25 元", "打开蓝牙"],
);

export class Composer {
  #text = el("textarea", { name: "text", rows: 1, required: true, onkeydown: (event) => this.#key(event) });
  #buttons = el("div.row");
  #extras = el("div.stack");
  #phone = null;
  #steerable = null;
  #steering = false;
  #busy = false;

  #form = form(".compose", () => this.#send(this.#steering), this.#text, this.#buttons);
  node = el("section.card.composer", {}, this.#form, this.#extras);

  #key(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    this.#form.requestSubmit();
  }

  async #send(steer) {
    const text = this.#text.value.trim();
    if (this.#busy || !text) return this.#text.focus();
    if (steer && !this.#steerable) {
      this.#steering = false;
      return toast(say("That run has ended. Send this again to start it as a new task.", "那次运行已结束。再发送一次，它将作为新任务开始。"));
    }
    this.#busy = true;
    const sent = await (steer ? control(this.#steerable, "steer", text) : attempt(post("tasks", { device: this.#phone.id, task: text })));
    this.#busy = false;
    if (!sent) return;
    this.#text.value = "";
    this.#steering = Boolean(this.#steerable);
  }

  update(phone, active, queued, state) {
    const steerable = active?.commands.includes("steer") ? active : null;
    // Words begun for a run that then ends must not start a task unnoticed.
    this.#steering = Boolean(steerable) || (this.#steering && this.#text.value !== "");
    this.#phone = phone;
    this.#steerable = steerable;
    this.node.hidden = !steerable && !state.can_start;
    this.#text.placeholder = steerable ? say("Tell the model what to do differently", "告诉模型该怎么调整") : say("What should the phone do?", "想让手机做什么？");
    this.#text.setAttribute("aria-label", this.#text.placeholder);

    redraw(this.#buttons, [Boolean(steerable), Boolean(active), state.can_start], () => [
      steerable && state.can_start && button("", "queue", say("Queue as a task", "加入队列"), () => this.#send(false)),
      el("button.primary", { name: "send" }, steerable ? say("Steer", "引导") : active ? say("Queue", "排队") : say("Start", "开始")),
    ]);
    const suggest = !active && phone.simulated && state.model === "demo";
    redraw(this.#extras, [suggest, queued.map((task) => task.id)], () => [
      suggest && el("div.row", {}, examples.map((text) => button(".chip", "example", text, () => {
        this.#text.value = text;
        this.#text.focus();
      }))),
      queued.map((task, i) => el("div.row.spread.queued", {},
        el("span.clamp", {}, el("span.muted", {}, say(`Queued ${i + 1}`, `排队 ${i + 1}`)), " ", task.task),
        button(".quiet", `remove-${task.id}`, say("Remove", "移除"), () => control(task, "stop")))),
    ]);
  }
}
