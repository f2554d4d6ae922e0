// The page's language. Scripts hold only the English, as the Go source does. The
// console makes chinese.js from its catalogue, which `go generate ./internal/say`
// keeps in step with the calls of say and phrase.

import chinese from "./chinese.js";

/** Either "en" or "zh": the viewer's earlier choice, or else the console's. */
export let lang = localStorage.getItem("lang") ?? document.documentElement.lang;

/** Whatever is drawn after this is in the other language, so no text may be said while a module loads. */
export function switchLanguage() {
  lang = lang === "zh" ? "en" : "zh";
  localStorage.setItem("lang", lang);
  dispatchEvent(new Event("language"));
}

/** Marks English that is said later. */
export const phrase = (english) => english;

/** Returns a phrase in the page's language. Of Go's placeholders it knows %s and %d, and indexes as in %[2]s. */
export function say(english, ...args) {
  const translated = lang === "zh" && Object.hasOwn(chinese, english);
  const format = translated ? chinese[english] : english.replace(/^\S*?::/, "");
  let position = 0;
  return format.replace(/%(?:\[(\d+)\])?[sd]/g, (_, index) => {
    position = index ? Number(index) : position + 1;
    return args[position - 1];
  });
}

/** Lets a phrase that the terminal has within a sentence stand by itself. */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The gate's reason. One from an older record, or in a user's own words, has only one language. */
export const reason = (decision) => decision?.reasons?.[lang === "zh" ? "cn" : "en"] ?? decision?.reason;

export function when(time) {
  const english = navigator.languages.find((tag) => tag.startsWith("en")) ?? "en";
  return new Date(time).toLocaleString(lang === "zh" ? "zh-CN" : english, { dateStyle: "medium", timeStyle: "medium" });
}

/** A failed request without a status never reached the console. */
export const explain = (error) => (error.status ? error.message : say("The console cannot be reached."));
