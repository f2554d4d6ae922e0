// Talks to the console. The token leaves the address at once, so that it is not
// bookmarked or shared by accident, and travels only in a header.

import { lang } from "./words.js";

// A link to one question belongs to its tab. The owner's token serves new tabs too.
const storage = location.pathname.endsWith("/question") ? sessionStorage : localStorage;
const key = `token ${location.pathname}`;
const given = new URLSearchParams(location.search).get("token");
if (given) {
  history.replaceState(null, "", location.pathname + location.hash);
  storage.setItem(key, given);
}

export const token = storage.getItem(key) ?? "";

/** Joins the parts of a route, each escaped. */
export const route = (...parts) => parts.map(encodeURIComponent).join("/");

/** Returns the response, or throws an error with the server's status and its words, in the page's language. */
export async function request(path, options = {}) {
  const separator = path.includes("?") ? "&" : "?";
  const response = await fetch(`api/v1/${path}${separator}lang=${lang}`, {
    ...options,
    headers: { Authorization: `Bearer ${token}`, ...options.headers },
    referrerPolicy: "strict-origin", // Under no-referrer, some browsers also hide the Origin.
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw Object.assign(new Error(body.error ?? response.statusText), { status: response.status });
}

export const get = async (path) => (await request(path)).json();

export async function post(path, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await request(path, options)).json();
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
