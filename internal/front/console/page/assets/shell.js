// What surrounds every view: the bar at the top, the theme, and passing messages.

import { button, el, fill } from "./dom.js";
import { explain, lang, say, switchLanguage } from "./words.js";

/** Each language goes by its own name, for those who cannot read the other. */
const languages = { en: { tag: "en", name: "English" }, zh: { tag: "zh-Hans", name: "中文" } };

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
    node.textContent = dark() ? say("Light") : say("Dark");
  }
  system.addEventListener("change", apply);
  apply();
  return node;
}

/**
 * Draws the page, and draws it anew in place when the language changes. build
 * returns what goes in the bar, the content, and the notices. Those lie over the
 * foot of the window, where their coming and going moves nothing.
 */
export function mount(build) {
  const { tabs, content, notices } = build();
  const brand = el("span.brand", {}, el("img", { src: "assets/icon.svg", alt: "" }), el("span", {}, "phoneagent"));
  const [own, other] = lang === "zh" ? [languages.zh, languages.en] : [languages.en, languages.zh];
  const language = button(".quiet", "language", other.name, () => {
    switchLanguage();
    mount(build);
    document.querySelector("[name=language]").focus({ preventScroll: true });
  }, { lang: other.tag });
  document.documentElement.lang = own.tag;
  fill(document.body,
    el("header.bar", {}, brand, tabs, el("span.tools", {}, language, themeButton())),
    content,
    el("footer.dock", {}, toasts, notices));
}
