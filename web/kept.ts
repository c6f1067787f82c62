// Back and Reload load the page anew, so the browser's tab keeps what was typed until it is closed.

/** Kept in place of a text for which the browser has no room. */
export const LOST = "\0lost";

/** Keeps a text each time that the page is hidden or left, and gives the text that was kept last. */
export function kept(key: string, current: () => string): string {
  function keep(event: Event): void {
    try {
      sessionStorage.setItem(key, LOST);
      sessionStorage.setItem(key, current());
    } catch {
      // The browser has no room, or forbids storage. This makes it ask whether to leave.
      if (current()) event.preventDefault();
    }
  }
  document.addEventListener("visibilitychange", keep);
  addEventListener("beforeunload", keep);
  try {
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}
