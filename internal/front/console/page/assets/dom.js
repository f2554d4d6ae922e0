// Builds elements. Strings only ever become text nodes, since much of what the
// page shows was written by a model or by whoever made the app on the screen.

const present = (value) => value !== undefined && value !== null && value !== false && value !== "";

function dress(node, classes, attributes, children) {
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (present(value)) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

/** Makes an element from a tag with classes, such as "button.primary". */
export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  return dress(document.createElement(tag), classes, attributes, children);
}

export function svg(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

/** Drops the marks by which one text could reorder those around it. */
const inOrder = (child) => (typeof child === "string" ? child.replace(/\p{Bidi_Control}/gu, "") : child);

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(present).map(inOrder));
  return node;
}

const drawn = new WeakMap();

/**
 * Refills node only if facts differ from last time, which spares a selection
 * and a screen reader. The focus returns to the control of the same name.
 */
export function redraw(node, facts, build) {
  const key = JSON.stringify(facts);
  if (drawn.has(node) && drawn.get(node) === key) return;
  drawn.set(node, key);
  const focused = node.contains(document.activeElement) && document.activeElement.name;
  fill(node, build());
  if (focused) node.querySelector(`[name="${CSS.escape(focused)}"]`)?.focus();
}

export function button(spec, name, label, onclick, attributes = {}) {
  return el(`button${spec}`, { type: "button", name, onclick, ...attributes }, label);
}

export function form(spec, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return el(`form${spec}`, { onsubmit, autocomplete: "off" }, children);
}

export const field = (label, input, hint) => el("label.field", {}, el("span", {}, label), input, hint && el("small", {}, hint));

export const pill = (tone, text) => el(`span.pill.${tone}`, {}, text);

export const notice = (tone, title, detail) => el(`div.notice.${tone}`, {}, title && el("strong", {}, title), detail && el("span", {}, detail));

export const empty = (title, detail) => el("div.empty", {}, title && el("strong", {}, title), detail && el("p", {}, detail));

export const typing = () => document.activeElement?.matches("input, textarea") && document.activeElement.value !== "";
