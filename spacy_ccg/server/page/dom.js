// Small helpers for the document. Everything is added as nodes or text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export const span = (className, ...children) => element("span", { className }, ...children);
export const button = (properties, ...children) =>
  element("button", { type: "button", ...properties }, ...children);
export const percent = (probability) => `${Math.round(100 * probability)}%`;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A category that may be broken across lines before its slashes. */
export function category(text) {
  const parts = text.split(/(?<=\))(?=[/\\])/);
  return element("code", {}, ...parts.flatMap((part) => [element("wbr"), span("", part)]));
}

/** Replace an element's children, leaving those that stay. The focus keeps its place among them. */
export function fill(parent, children) {
  const place = [...parent.children].findIndex((child) => child.contains(document.activeElement));
  const kept = new Set(children);
  for (const old of [...parent.children]) if (!kept.has(old)) old.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
  const heir = parent.children[Math.min(place, children.length - 1)];
  (heir?.querySelector("button") ?? heir)?.focus({ preventScroll: true });
}

/** Scroll a box, and not the page, so that a child of it can be seen. */
export function reveal(box, child) {
  const [outer, inner] = [box, child].map((own) => own.getBoundingClientRect());
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - outer.height / 4;
  }
}

let pending = 0;

/** Do a task while the page shows that it is busy. Its error goes into any element `messageId`. */
export async function attempt(messageId, task) {
  const message = byId(messageId) ?? {};
  message.textContent = "";
  pending += 1;
  document.body.ariaBusy = true;
  try {
    await task();
  } catch (error) {
    message.textContent = error.message;
  } finally {
    pending -= 1;
    document.body.ariaBusy = pending > 0;
  }
}
