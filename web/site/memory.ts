// What a reload must not lose, but a link should not hold: settings, and what has been typed or tapped so far.
import { byId } from "./page.js";

const PREFIX = "solsat 1 ";

// A browser may be set to refuse all storage, and the site works without it.
export function recall(key: string): string | undefined {
  try {
    return sessionStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  try {
    sessionStorage.setItem(PREFIX + key, value);
  } catch {
    // See above.
  }
}

export function keepField(id: string): void {
  const field = byId<HTMLInputElement>(id);
  const [kept, isSwitch] = [recall(id), field.type === "checkbox"];
  if (kept !== undefined) Object.assign(field, isSwitch ? { checked: kept === "true" } : { value: kept });
  field.addEventListener("input", () => remember(id, isSwitch ? String(field.checked) : field.value));
}
