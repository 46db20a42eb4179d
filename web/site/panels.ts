// The panels beside or under the board. One is open at a time.
import { recall, remember } from "./memory.js";
import { byId, onKeys } from "./page.js";

const PANELS = ["deal", "enter", "edit", "formula", "moves"] as const;
export type Panel = (typeof PANELS)[number];
// As in site.css, this is where a panel fits beside the board.
const wideWindow = matchMedia("(min-width: 900px) and (min-height: 501px)");

export class Panels {
  readonly onOpened: Partial<Record<Panel, () => void>> = {};

  constructor() {
    for (const panel of PANELS) {
      byId(`show-${panel}`).addEventListener("click", ({ detail: clicks }) => {
        if (byId(panel).hidden) this.open(panel);
        else this.close();
        // After a key, the panel would otherwise lie many stops of Tab away.
        if (clicks === 0) byId(panel).querySelector<HTMLElement>("select, input, [aria-current]")?.focus();
      });
    }
    const closeByKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      byId(`show-${document.body.dataset.panel}`).focus();
      this.close();
    };
    document.querySelector("aside")?.addEventListener("keydown", closeByKey);
    onKeys(({ key }, target) => (key === "Escape" && target.closest("nav") ? () => this.close() : undefined));
  }

  /** Opens the panel that was open before a reload. */
  restore(): void {
    const kept = recall("panel");
    this.open(PANELS.find((panel) => panel === kept) ?? (wideWindow.matches ? "deal" : undefined));
  }

  open(opened: Panel | undefined): void {
    for (const panel of PANELS) {
      byId(panel).hidden = panel !== opened;
      byId(`show-${panel}`).ariaExpanded = String(panel === opened);
    }
    document.body.dataset.panel = opened ?? "";
    remember("panel", opened ?? "");
    if (opened) this.onOpened[opened]?.();
  }

  close(): void {
    this.open(wideWindow.matches ? "moves" : undefined);
  }

  /** Closes the open panel if it takes room from the board. */
  makeRoom(): void {
    if (wideWindow.matches && document.body.dataset.panel !== "enter") return;
    const hadFocus = document.querySelector("aside")?.contains(document.activeElement);
    this.close();
    if (hadFocus) byId("hint").focus();
  }
}
