// The page's language. Each text is written in both, side by side, so that
// neither can be forgotten.

export const lang = localStorage.getItem("lang") ?? document.documentElement.lang;
document.documentElement.lang = lang === "zh" ? "zh-Hans" : "en";

export const say = (english, chinese) => (lang === "zh" ? chinese : english);

export function switchLanguage() {
  localStorage.setItem("lang", say("zh", "en"));
  location.reload();
}

export const when = (time) => new Date(time).toLocaleString(say(undefined, "zh-CN"), { dateStyle: "medium", timeStyle: "short" });

/** A failed request without a status never reached the console. */
export const explain = (error) => (error.status ? error.message : say("The console cannot be reached.", "无法连接控制台。"));
