// Dealing a game, pasting a board, and the settings.
import type { Catalogue } from "./catalogue.js";
import type { Display } from "./display.js";
import { keepField } from "./memory.js";
import { inWords } from "./message.js";
import { asSentences, byId } from "./page.js";
import type { Panels } from "./panels.js";
import type { Session } from "./session.js";
import { atTheStart, type Numbering, randomNumber, type Setup } from "./state.js";

const field = (id: string): HTMLInputElement => byId<HTMLInputElement>(id);

export function connectDealPanel(session: Session, display: Display, panels: Panels, catalogue: Catalogue): void {
  const describe = (): void => {
    byId("deal-about").textContent = asSentences(catalogue.about.get(field("deal-game").value) ?? "");
  };
  for (const id of ["deal-game", "paste-game"]) catalogue.fill(byId(id));
  for (const id of ["paste-text", "paste-game", "shows-face-down", "is-blind", "patience"]) keepField(id);
  describe();
  byId("deal-game").addEventListener("change", describe);
  byId("shows-face-down").addEventListener("change", () => display.remark(display.remarks));

  const onSubmit = (form: string, setupOf: () => Setup): void => {
    byId(`${form}-form`).addEventListener("submit", async (event) => {
      event.preventDefault();
      const fault = byId(`${form}-fault`);
      try {
        await session.open(atTheStart(setupOf()));
        fault.textContent = "";
        panels.makeRoom();
      } catch (error) {
        fault.textContent = inWords(error);
        fault.scrollIntoView({ block: "nearest" });
      }
    });
  };
  onSubmit("deal", () => {
    const [game, numbering] = [field("deal-game").value, field("deal-numbering").value as Numbering];
    // People copy a number as their program shows it, such as #11,982.
    const typed = field("deal-number").value.normalize("NFKC").replace(/^\s*#|\s|,(?=\d{3}\b)/g, "");
    const last = session.now?.state.setup;
    const flags = last && !("text" in last) && last.game === game ? last.flags : {};
    return { game, numbering, number: typed || randomNumber(numbering), flags };
  });
  onSubmit("paste", () => ({ text: field("paste-text").value, game: field("paste-game").value || undefined, flags: {} }));

  session.listen((now, before) => {
    const { setup } = now.state;
    if (before?.state.setup === setup) return;
    const numbering = "text" in setup ? undefined : byId("deal-numbering").querySelector(`[value="${setup.numbering}"]`);
    byId("number").textContent = "text" in setup ? "" : `${setup.numbering === "seed" ? "deal" : numbering?.textContent} ${setup.number}`;
    const name = catalogue.nameOf(now);
    if (name) field("deal-game").value = name;
    describe();
  });
}
