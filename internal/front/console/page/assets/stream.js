// Keeps the console's state up to date. A browser opens only six connections to
// a server, so one visible tab reads the event stream and relays it to the rest
// that are in its language.

import { get, request, sleep } from "./api.js";
import { setClock } from "./clock.js";
import { lang } from "./words.js";

const HIDDEN_POLL = 5000;
const RETRY = 1500;

async function* events(signal) {
  const response = await request("events", { signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      if (name) yield { name, data: JSON.parse(data) };
    }
  }
}

const trouble = (error) => ({ name: "trouble", data: error?.status === 401 ? "unauthorized" : "offline" });

/** Calls onChange(state, trouble) whenever either is new. At first the state may be null. */
export function watchState(onChange) {
  const name = `phoneagent ${location.pathname}`;
  const tabs = navigator.locks ? new BroadcastChannel(name) : null;
  let state = null;
  let reading = new AbortController();

  function apply({ name, data }) {
    if (name === "trouble") return onChange(state, state?.closed ? "closed" : data);
    if (name === "state") {
      if (state && Date.parse(data.time) < Date.parse(state.time)) return;
      state = data;
      setClock(state.time);
    } else {
      const task = data.kind === "reasoning" && state?.tasks.find((t) => t.id === data.task_id);
      if (!task) return;
      task.reasoning = (task.reasoning ?? "") + (data.text ?? "");
    }
    onChange(state, state.closed ? "closed" : null);
  }

  function share(event) {
    tabs?.postMessage({ ...event, lang });
    apply(event);
  }

  async function lead(signal) {
    while (!signal.aborted) {
      try {
        for await (const event of events(signal)) share(event);
        share(trouble());
      } catch (error) {
        if (signal.aborted) return;
        if (error.status === 401) return apply(trouble(error)); // Another tab may have a newer token.
        share(trouble(error));
      }
      await sleep(RETRY);
    }
  }

  async function poll() {
    const asked = lang;
    const event = await get("state").then((data) => ({ name: "state", data }), trouble);
    if (asked === lang) apply(event);
  }

  function join() {
    reading.abort();
    if (document.hidden) return;
    const { signal } = (reading = new AbortController());
    if (tabs) navigator.locks.request(`${name} ${lang}`, { signal }, () => lead(signal)).catch(() => {});
    else lead(signal);
  }

  tabs?.addEventListener("message", ({ data }) => data.lang === lang && apply(data));
  addEventListener("language", () => {
    reading.abort();
    poll().then(join);
  });
  document.addEventListener("visibilitychange", () => poll().then(join));
  setInterval(() => document.hidden && poll(), HIDDEN_POLL); // So that the title can call for attention.
  poll().then(join);
}
