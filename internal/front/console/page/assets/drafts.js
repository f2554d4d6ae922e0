// Remembers half-filled fields while their view is away or is drawn anew. They
// may hold a code or a password, so they stay in memory and are never stored.

const drafts = new Map();

const property = (input) => (input.type === "checkbox" ? "checked" : "value");

/** Fills the named fields under node as they were left under this key, and keeps what is typed from now on. */
export function keepDraft(node, key) {
  if (!drafts.has(key)) drafts.set(key, new Map());
  const values = drafts.get(key);
  for (const input of node.querySelectorAll("input[name]")) {
    if (!values.get(input.name)) continue;
    input[property(input)] = values.get(input.name);
    input.closest("details")?.setAttribute("open", "");
  }
  node.addEventListener("input", ({ target }) => values.set(target.name, target[property(target)]));
}

export const dropDraft = (key) => drafts.delete(key);
