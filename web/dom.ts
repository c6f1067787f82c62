import type { Failure } from "./api.js";

export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

type Child = Node | string;
type Tags = HTMLElementTagNameMap;

/** `look` is its classes, or any properties. Strings become text nodes: nothing on the page is parsed as HTML. */
export function element<Tag extends keyof Tags>(
  tag: Tag,
  look: string | Partial<Tags[Tag]> = "",
  ...children: Child[]
): Tags[Tag] {
  const node = Object.assign(document.createElement(tag), typeof look === "string" ? { className: look } : look);
  node.append(...children);
  return node;
}

export const link = (label: string, onclick: (event: MouseEvent) => void): HTMLElement =>
  element("button", { className: "link", onclick }, label);

export const note = (...content: Child[]): HTMLElement => element("p", "note", ...content);

const SIGNS = { good: "✓", bad: "✗", warn: "!" };

/** The sign and the heading say what the colour says. */
export const message = (tone: keyof typeof SIGNS, heading: string, ...rest: Child[]): HTMLElement =>
  element("p", `message ${tone}`, element("strong", "", `${SIGNS[tone]} ${heading} `), ...rest);

export function bringIntoView(place: HTMLElement): void {
  place.scrollIntoView({ block: place.offsetHeight > innerHeight ? "start" : "nearest" });
}

/**
 * Fills a place, and brings it into view: a reply below the screen looks like no reply. The focus stays where it is.
 * Every earlier failure goes, wherever it is, but for one that links to a fault which is still in the input.
 */
export function say(place: HTMLElement, ...content: Child[]): void {
  for (const stale of document.querySelectorAll(".failure:not(:has(button))")) stale.remove();
  place.replaceChildren(...content);
  bringIntoView(place);
}

/** Runs an action once for a press: not again for a double click, nor while it is under way. */
export function once(action: () => unknown): (event: MouseEvent) => Promise<void> {
  let isBusy = false;
  return async ({ detail: clicks }) => {
    if (isBusy || clicks > 1) return;
    isBusy = true;
    try {
      await action();
    } finally {
      isBusy = false;
    }
  };
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Whatever was thrown, in words. `where` comes before its reason. */
export function failureMessage(error: unknown, ...where: Child[]): HTMLElement {
  const { heading = "Failed.", message: reason } = error as Failure;
  return Object.assign(message("bad", heading, ...where, reason), { className: "message bad failure" });
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Keeps one job of a kind alive: each call aborts the last job, and gives the signal for the next. */
export function latest(): () => AbortSignal {
  let controller: AbortController | undefined;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
