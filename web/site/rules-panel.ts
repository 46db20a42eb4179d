// The form for the rules. Each change deals the same number again, or reads the same board again.
import type { Catalogue } from "./catalogue.js";
import { FIELDS, type Flags } from "./fields.js";
import { inWords } from "./message.js";
import { byId, html, type Rule, type RuleValue, ruleInForce } from "./page.js";
import type { Loaded, Session } from "./session.js";
import { atTheStart, type Setup } from "./state.js";

type Control = HTMLInputElement | HTMLSelectElement;

const TYPING_PAUSE = 300;
const YES_OR_NO = { yes: "yes", no: "no" };
/** Games that take only some of a rule's values. */
const ONLY: Record<string, Record<string, string[]>> = {
  scorpion: { spaces: ["kings", "any"], deal_when: ["any-time", "stuck"] },
  klondike: { open_columns: ["yes"] },
};

/** A rule's value as it would be typed. */
function typed(key: string, value: RuleValue | undefined): string {
  if (value === null) return key === "redeals" ? "unlimited" : "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value ?? "");
}

function createField(key: string, rule: Rule, game: string): HTMLElement {
  const choices = Object.entries(rule.isSwitch ? YES_OR_NO : (rule.choices ?? {}));
  const offered = choices.filter(([value]) => ONLY[game]?.[key]?.includes(value) ?? true);
  const control =
    choices.length > 0
      ? html("select", "", new Option("", ""), ...offered.map(([value, words]) => new Option(words, value)))
      : Object.assign(html("input", ""), { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  control.name = key;
  return html("label", "", rule.label, control);
}

export function connectRulesPanel(session: Session, catalogue: Catalogue): void {
  const form = byId<HTMLFormElement>("rules-form");
  const controls = (): Control[] => [...form.querySelectorAll<Control>("[name]")];
  // The form may hold rules that are refused for now, since some must change together.
  const ownSetups = new WeakSet<Setup>();
  let pause: ReturnType<typeof setTimeout> | undefined;

  const createFields = ({ state: { setup }, scene }: Loaded): void => {
    const game = catalogue.gameOf(setup.game ?? "") ?? catalogue.gameOf(scene.rules.game);
    const fields = (keys: string[]): HTMLElement[] =>
      [...FIELDS].filter(([key]) => keys.includes(key)).map(([key, rule]) => createField(key, rule, game?.name ?? ""));
    byId("rule-fields").replaceChildren(...fields([...(game?.rule_flags ?? []), "max_cost"]));
    byId("layout-fields").replaceChildren(...fields("text" in setup ? [] : (game?.deal_flags ?? [])));
    byId("layout-heading").hidden = "text" in setup;
    byId("rules-fault").textContent = "";
    for (const control of controls()) control.value = setup.flags[control.name] ?? "";
  };

  /** A field that is left empty shows the rule in force. */
  const showUsual = ({ scene }: Loaded): void => {
    for (const control of controls()) {
      const isSet = control.value !== "";
      const usual = isSet ? "" : typed(control.name, ruleInForce(scene.rules, control.name));
      const words = FIELDS.get(control.name)?.choices?.[usual] ?? usual;
      const unchanged = words ? `${words} (unchanged)` : "unchanged";
      if (control instanceof HTMLSelectElement) control.options[0].text = unchanged;
      else control.placeholder = unchanged;
      control.parentElement?.classList.toggle("changed", isSet);
    }
  };

  const apply = async (): Promise<void> => {
    clearTimeout(pause);
    const { now } = session;
    if (!now) return;
    const entries = controls().map(({ name, value }) => [name, value.normalize("NFKC").trim()]);
    const flags: Flags = Object.fromEntries(entries.filter(([, value]) => value !== ""));
    const setup = { ...now.state.setup, flags };
    try {
      ownSetups.add(setup);
      // The Back button leads to a game whose moves this drops.
      await session.open({ ...atTheStart(setup), seen: now.state.seen }, now.state.moves.length === 0);
      byId("rules-fault").textContent = "";
    } catch (error) {
      byId("rules-fault").textContent = `${inWords(error)}\nThe table still has the rules that its heading gives.`;
    }
  };

  form.addEventListener("input", (event) => {
    clearTimeout(pause);
    pause = setTimeout(apply, event.target instanceof HTMLSelectElement ? 0 : TYPING_PAUSE);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("rules-reset").addEventListener("click", () => {
    for (const control of controls()) control.value = "";
    void apply();
  });
  session.listen((now, before) => {
    if (now.state.setup === before?.state.setup) return;
    if (!ownSetups.has(now.state.setup)) createFields(now);
    showUsual(now);
  });
}
