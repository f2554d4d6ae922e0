// What surrounds every view: the bar at the top, the theme, and passing messages.

import { button, el, fill } from "./dom.js";
import { explain, say, switchLanguage } from "./words.js";

const TOAST_TIME = 5000;
const toasts = el("div.toasts", { role: "status" });

export function toast(text, tone = "plain") {
  const node = el(`div.toast.${tone}`, {}, text);
  fill(toasts, node);
  setTimeout(() => node.remove(), TOAST_TIME);
}

/** Awaits a request, and shows its failure. It then returns undefined. */
export const attempt = (promise) => promise.catch((error) => void toast(explain(error), "bad"));

function themeButton() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const dark = () => (localStorage.getItem("theme") ?? (system.matches ? "dark" : "light")) === "dark";
  const node = button(".quiet", "theme", "", () => {
    // Choosing what the system has goes back to following it.
    if (dark() === system.matches) localStorage.setItem("theme", dark() ? "light" : "dark");
    else localStorage.removeItem("theme");
    apply();
  });
  function apply() {
    document.documentElement.dataset.theme = dark() ? "dark" : "light";
    node.textContent = dark() ? say("Light", "浅色") : say("Dark", "深色");
  }
  system.addEventListener("change", apply);
  apply();
  return node;
}

export function mount(middle, ...content) {
  const brand = el("span.brand", {}, el("img", { src: "assets/icon.svg", alt: "" }), el("span", {}, "phoneagent"));
  const language = button(".quiet", "language", say("中文", "English"), switchLanguage, { lang: say("zh", "en") });
  document.body.append(el("header.bar", {}, brand, middle, el("span.tools", {}, language, themeButton())), ...content, toasts);
}
