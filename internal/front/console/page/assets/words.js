// The page's language. Each text is written in both, side by side, so that
// neither can be forgotten.

let lang = localStorage.getItem("lang") ?? document.documentElement.lang;

export const say = (english, chinese) => (lang === "zh" ? chinese : english);

/** Whatever is drawn after this is in the other language, so no text may be chosen while a module loads. */
export function switchLanguage() {
  lang = say("zh", "en");
  localStorage.setItem("lang", lang);
}

export const when = (time) => new Date(time).toLocaleString(say(undefined, "zh-CN"), { dateStyle: "medium", timeStyle: "medium" });

/** A failed request without a status never reached the console. */
export const explain = (error) => (error.status ? error.message : say("The console cannot be reached.", "无法连接控制台。"));
