// The line under the board, with at most one button.
import { asSentences, byId, html } from "./page.js";

export interface Offer {
  label: string;
  take(): void;
}

export function say(parts: (string | Node)[], offer?: Offer): void {
  const button = byId("offer");
  const hadFocus = document.activeElement === button;
  byId("message").replaceChildren(...parts.map((part) => (typeof part === "string" ? html("p", "", part) : part)));
  byId("clock").textContent = "";
  Object.assign(button, { hidden: !offer, textContent: offer?.label ?? "", onclick: () => offer?.take() });
  if (hadFocus && !offer) byId("hint").focus();
}

/** solsat's messages are for a terminal too, and so quote with backticks and call a rule by its flag. */
export function inWords(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return asSentences(message.replace(/`([^`\n]*)`/g, "“$1”").replace(/(^|\s)--([a-z-]+)/g, "$1“$2”"));
}

export const isAbort = (error: unknown): boolean => error instanceof DOMException && error.name === "AbortError";

export function complain(error: unknown): void {
  if (!isAbort(error)) say([html("p", "fault", inWords(error))]);
}
