// Back and Reload load the page anew, so the browser's tab keeps what was typed until it is closed.

/** Kept in place of a text for which the browser has no room. */
export const LOST = "\0lost";

/** A browser may forbid storage, or have no room. This then gives undefined. */
function tried<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Keeps a text each time that the page is hidden or left, and gives the text that was kept last. */
export function kept(key: string, current: () => string): string {
  function keep(event: Event): void {
    const text = current();
    tried(() => sessionStorage.setItem(key, LOST));
    tried(() => sessionStorage.setItem(key, text));
    // The browser then asks whether to leave.
    if (earlier() !== text) event.preventDefault();
  }
  const earlier = (): string => tried(() => sessionStorage.getItem(key)) ?? "";
  document.addEventListener("visibilitychange", keep);
  addEventListener("beforeunload", keep);
  return earlier();
}
