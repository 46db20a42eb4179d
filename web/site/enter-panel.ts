// Entering a game under way, by tapping cards into its piles.
import { rule_file } from "../src/index.js";
import type { Catalogue } from "./catalogue.js";
import { bare, Draft, type Entry, isUnseen, MOST_CARDS } from "./draft.js";
import { recall, remember } from "./memory.js";
import { inWords } from "./message.js";
import { byId, html } from "./page.js";
import { chip, connectTyping, inSigns, palette } from "./palette.js";
import type { Panels } from "./panels.js";
import { connectRoving, refill } from "./roving.js";
import type { Loaded, Session } from "./session.js";
import { atTheStart, randomNumber } from "./state.js";

const HELP = "Tap a pile, and then its cards from the bottom up. Tap a card in a pile to change it. Under Rules you can set the draw, or the redeals that are left.";
const NO_CARDS = `Only a game of up to ${MOST_CARDS} playing cards can be entered here. You can paste this one’s board under New.`;

function entryChip(entry: Entry): HTMLElement {
  if (entry === null) return Object.assign(html("button", "chip gap", "–"), { type: "button", ariaLabel: "gap" });
  const button = isUnseen(entry) ? Object.assign(html("button", "chip", "?"), { type: "button", ariaLabel: "unseen card" }) : chip(bare(entry));
  button.classList.toggle("down", entry.startsWith("<") || isUnseen(entry));
  return button;
}

function missingInWords({ missing, unseen, mayLackCards }: Draft): string {
  if (missing.length === 0) return unseen > 0 ? "Every card is placed, so none can be unseen." : "Every card is placed.";
  const lacking = missing.length - unseen;
  const listed = `${missing.length} not placed: ${missing.map(inSigns).join(" ")}.`;
  if (lacking === 0) return `${listed} These are the unseen cards.`;
  if (lacking < 0) return `${listed} But ${unseen} cards are marked as unseen.`;
  return `${listed} ${unseen} marked as unseen, so ${lacking} ${mayLackCards ? "will count as played" : "still missing"}.`;
}

class Editor {
  #draft: Draft | undefined;
  #pile = 0;
  /** The entry that the next card replaces. Without one, cards are added to the pile. */
  #place: number | undefined;

  /** The cards are kept for each shape of game, so a change of the rules or a reload loses none. */
  load(loaded: Loaded, hasOwnBase: boolean): void {
    const draft = new Draft(loaded, hasOwnBase);
    Object.assign(draft, JSON.parse(recall(`draft ${draft.shape}`) ?? "{}"));
    if (draft.shape !== this.#draft?.shape) [this.#pile, this.#place] = [0, undefined];
    this.#draft = draft;
    this.#show();
  }

  edit(change: (draft: Draft) => void): void {
    if (!this.#draft?.piles.length) return;
    change(this.#draft);
    remember(`draft ${this.#draft.shape}`, JSON.stringify(this.#draft, ["entries", "base"]));
    byId("enter-fault").textContent = "";
    this.#show();
    byId("enter-piles").children[this.#pile]?.scrollIntoView({ block: "nearest" });
  }

  choose(pile: number, place?: number): void {
    this.edit(({ piles }) => {
      [this.#pile, this.#place] = [pile % piles.length, place];
    });
  }

  nextPile(): void {
    this.choose(this.#pile + 1);
  }

  put(name: Entry, times = 1): void {
    this.edit(({ piles, entries }) => {
      const [{ key, places = Infinity, mayBeUnseen }, pile] = [piles[this.#pile], entries[this.#pile]];
      if ((isUnseen(name) && !mayBeUnseen) || (name === null && key !== "rows")) return;
      const isDown = key === "columns" && (isUnseen(name) || byId("enter-down").ariaPressed === "true");
      const entry = isDown ? `<${name}>` : name;
      if (this.#place !== undefined) pile[this.#place] = entry;
      else pile.push(...Array<Entry>(Math.max(Math.min(times, places - pile.length), 0)).fill(entry));
      if (this.#place === undefined && pile.length >= places) this.#pile = (this.#pile + 1) % piles.length;
      this.#place = undefined;
    });
  }

  putRestUnseen(): void {
    this.put("??", (this.#draft?.missing.length ?? 0) - (this.#draft?.unseen ?? 0));
  }

  remove(): void {
    this.edit(({ entries }) => {
      if (entries[this.#pile].length === 0) this.#pile = Math.max(this.#pile - 1, 0);
      else entries[this.#pile].splice(this.#place ?? -1, 1);
      this.#place = undefined;
    });
  }

  get text(): string {
    return this.#draft?.toText() ?? "";
  }

  #show(): void {
    const draft = this.#draft as Draft;
    const pile = draft.piles.at(this.#pile);
    byId("enter-help").textContent = pile ? HELP : NO_CARDS;
    byId("enter-keys").hidden = !pile;
    byId<HTMLSelectElement>("enter-base").value = draft.base;
    byId("enter-base").parentElement?.toggleAttribute("hidden", !pile || !draft.needsBase);
    byId("enter-missing").textContent = pile ? missingInWords(draft) : "";
    refill(byId("enter-piles"), draft.piles.map(({ label }, index) => this.#row(label, index, draft.entries[index])));
    refill(byId("enter-palette"), [palette(pile ? draft.offered : [], (name) => draft.copiesLeft(name) > 0, (name) => this.put(name))]);
    for (const id of ["enter-unseen", "enter-rest"]) byId(id).ariaDisabled = String(!pile?.mayBeUnseen);
    byId("enter-gap").hidden = !draft.piles.some(({ key }) => key === "rows");
    byId("enter-down").hidden = !draft.piles.some(({ key }) => key === "columns");
  }

  #row(label: string, index: number, entries: Entry[]): HTMLElement {
    const isChosen = index === this.#pile;
    const name = Object.assign(html("button", "name", label), { type: "button", ariaCurrent: isChosen ? "true" : null });
    name.dataset.key = label;
    const chips = entries.map((entry, place) => {
      const button = entryChip(entry);
      button.dataset.key = `${label} ${place}`;
      button.classList.toggle("chosen", isChosen && place === this.#place);
      return button;
    });
    const row = html("div", isChosen ? "pile chosen" : "pile", name, ...chips);
    row.addEventListener("click", ({ target }) => {
      const place = chips.findIndex((button) => button.contains(target as Node));
      this.choose(index, place < 0 ? undefined : place);
    });
    return row;
  }
}

export function connectEnterPanel(session: Session, panels: Panels, catalogue: Catalogue): void {
  const [editor, form, menu] = [new Editor(), byId("enter-form"), byId<HTMLSelectElement>("enter-game")];
  const fail = (error: unknown): void => {
    // The line and the excerpt are of a text that the player never sees.
    byId("enter-fault").textContent = inWords(String((error as Error).message).replace(/^line \d+: /, "").split("\n")[0]);
  };
  const actions: Record<string, () => void> = {
    unseen: () => editor.put("??"),
    rest: () => editor.putRestUnseen(),
    gap: () => editor.put(null),
    down: () => Object.assign(byId("enter-down"), { ariaPressed: String(byId("enter-down").ariaPressed !== "true") }),
    delete: () => editor.remove(),
    next: () => editor.nextPile(),
    copy: () => editor.edit((draft) => draft.copyDeal()),
    clear() {
      editor.edit((draft) => Object.assign(draft, { entries: draft.piles.map(() => []), base: "" }));
      editor.choose(0);
    },
  };
  const actionOfKey: Record<string, string> = { x: "unseen", "?": "unseen", "-": "gap", Backspace: "delete", n: "next", ",": "next" };
  for (const [name, action] of Object.entries(actions)) byId(`enter-${name}`).addEventListener("click", action);
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    if (!byId("enter").hidden && !(target instanceof HTMLSelectElement) && !ctrlKey && !metaKey) actions[actionOfKey[key]]?.();
  });
  connectTyping(byId("enter-palette"));
  for (const id of ["enter-piles", "enter-palette"]) connectRoving(byId(id));

  catalogue.fill(menu);
  menu.addEventListener("change", () => {
    session.open(atTheStart({ game: menu.value, numbering: "seed", number: randomNumber("seed"), flags: {} })).catch(fail);
  });
  const bases = byId<HTMLSelectElement>("enter-base");
  bases.addEventListener("change", () => editor.edit((draft) => Object.assign(draft, { base: bases.value })));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await session.open(atTheStart({ text: editor.text, flags: {} }));
      panels.makeRoom();
    } catch (error) {
      fail(error);
    }
  });

  const load = async (loaded: Loaded | undefined): Promise<void> => {
    if (!loaded || byId("enter").hidden) return;
    const { rules } = loaded.scene;
    menu.value = catalogue.nameOf(loaded) ?? "";
    // The deal on the table may happen to start with the ace, and the player's own need not.
    const hasOwnBase = rules.game === "patience" && rules.preset !== undefined && /^Base: random/m.test(await rule_file(rules.preset));
    if (session.now === loaded) editor.load(loaded, hasOwnBase);
  };
  panels.onOpened.enter = () => load(session.now);
  session.listen(load);
}
