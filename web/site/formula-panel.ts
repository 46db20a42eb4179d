// Downloads a deal's formula, and reads back what a solver made of it.
import { ask } from "../src/call.js";
import { InputError } from "../src/errors.js";
import type { HintKeywords } from "../src/keywords.js";
import { type InstanceData, type Solved, subjectOf } from "../src/questions.js";
import { complain, say } from "./message.js";
import { asSentences, byId, type Scene } from "./page.js";
import type { Panels } from "./panels.js";
import type { Questions } from "./questions.js";
import type { Session } from "./session.js";
import { atTheStart } from "./state.js";

type Decoded = Solved & { scene: Scene };

interface Written {
  variables: number;
  clauses: number;
  guarantee: keyof typeof GUARANTEES;
}

const GUARANTEES = {
  exact: "It is satisfiable exactly if the deal can be won.",
  "wins-only": "A model of it is a win, but “unsatisfiable” proves nothing.",
  "losses-only": "“Unsatisfiable” proves a loss, but a model may be no win.",
};
const FORMULA_FILE = /\.(w?cnf|dimacs)(\.(gz|xz|bz2|zst))?$/i;
const TIME_TO_SAVE = 60_000;

function knownInstance(session: Session): InstanceData {
  const instance = session.now?.instance;
  if (!instance) throw new InputError("a formula needs every card, and this board has unseen ones");
  return instance;
}

function save(file: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), TIME_TO_SAVE);
}

/** A model shows which formula it is for, since it is checked against the clauses. Any other answer does not. */
async function decodeAlone(instance: InstanceData, answer: File, limits: HintKeywords): Promise<Decoded> {
  const faults: unknown[] = [];
  for (const aim of new Set([byId<HTMLSelectElement>("aim").value, "win", "loss"])) {
    const decoded = await ask<Decoded>("decode", { ...subjectOf(instance), answer }, { ...limits, for_: aim, scene: true }).catch(
      (error) => (error instanceof InputError ? void faults.push(error) : Promise.reject(error)),
    );
    if (decoded?.value.data.verdict === "winnable") return decoded.value;
    if (decoded) break;
  }
  const advice = "so it does not show which formula it is for. Drop it together with that formula’s file";
  throw faults.length === 2 ? faults[0] : new InputError(`${answer.name} has no win, ${advice}`);
}

export function connectFormulaPanel(session: Session, questions: Questions, panels: Panels): void {
  const download = async (): Promise<void> => {
    const [instance, aim] = [knownInstance(session), byId<HTMLSelectElement>("aim").value];
    const { value, written } = await questions.whileWaiting("Writing the formula…", (limits) =>
      ask<Written>("dimacs", subjectOf(instance), { ...limits, for_: aim }),
    );
    save(written, "deal.cnf");
    const size = `${value.variables.toLocaleString("en")} variables and ${value.clauses.toLocaleString("en")} clauses`;
    byId("formula-about").textContent = `The formula has ${size}. ${GUARANTEES[value.guarantee]}`;
    say(["The formula has been downloaded."]);
  };

  const decode = async (files: File[]): Promise<void> => {
    const [cnf, answer] = [true, false].map((isFormula) => files.find((file) => FORMULA_FILE.test(file.name) === isFormula));
    if (!answer || files.length > (cnf ? 2 : 1)) throw new InputError("drop a solver’s output, alone or with its formula’s .cnf file");
    const before = session.now;
    const { instance, data, scene } = await questions.whileWaiting("Reading the answer…", async (limits) =>
      cnf ? (await ask<Decoded>("decode", { cnf, answer }, { ...limits, scene: true })).value : decodeAlone(knownInstance(session), answer, limits),
    );
    const isOnTheTable = before?.instance?.json === instance.json;
    const state = isOnTheTable ? { ...before.state, moves: [], played: 0 } : atTheStart({ text: instance.json, flags: {} });
    await session.open(state);
    panels.makeRoom();
    if (session.now?.instance?.json !== instance.json) return;
    if (data.verdict === "unknown") say([`This answer decides nothing. ${asSentences(data.reason ?? "")}`]);
    else await questions.tell("win", session.now, { ...data, scene });
  };

  byId("formula-form").addEventListener("submit", (event) => {
    event.preventDefault();
    download().catch(complain);
  });
  const chooser = byId<HTMLInputElement>("answer-files");
  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    if (files.length > 0) decode(files).catch(complain);
  });
  // Text that is dragged into a field is left to the browser.
  const hasFiles = (event: DragEvent): boolean => Boolean(event.dataTransfer?.types.includes("Files"));
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    decode([...(event.dataTransfer?.files ?? [])]).catch(complain);
  });
  session.listen((now, before) => {
    if (now.state.setup !== before?.state.setup) byId("formula-about").textContent = "";
  });
}
