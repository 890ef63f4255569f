import { t } from "../../wording.ts";
import { all, part } from "../dom.ts";
import type { EditStore } from "../edits/store.ts";
import type { PageCell, PageData } from "../page-data.ts";
import { Block } from "./block.ts";
import { Output } from "./output.ts";

const exerciseBlockName = (exercise: string) => `exercise:${exercise}`;

/** What edits are kept under: each block's name, with its published code. */
export function blocksOf({ cells, exercises }: PageData): Map<string, string> {
  return new Map([
    ...cells.map(({ id, code }) => [id, code] as const),
    ...Object.entries(exercises).map(([name, { starter }]) =>
      [exerciseBlockName(name), starter] as const
    ),
  ]);
}

/** Make every example and exercise of the page editable. */
export function startBlocks({ page, cells, exercises }: PageData, edits: EditStore): void {
  const roots = all("[data-example]");
  const editable = roots.filter((root) => root.querySelector(".example-code"));
  const names = new Set(editable.map((root) => root.dataset.example));
  // An edit of a block that has since lost its editor can be neither seen nor undone there.
  const codeOf = ({ id, code }: PageCell) =>
    (names.has(id) ? edits.find(page, id)?.code : code) ?? code;

  for (const root of roots) {
    const at = cells.findIndex((cell) => cell.id === root.dataset.example);
    const chain = cells.slice(0, at + 1).filter(({ session }) => session === cells[at].session);
    const [originals, codes] = [chain.map(({ code }) => code), () => chain.map(codeOf)];
    if (editable.includes(root)) {
      new Block(root, {
        page,
        name: cells[at].id,
        label: t("Python code, example {number}", { number: editable.indexOf(root) + 1 }),
        originals,
        codes,
        call: "run_example",
        context: { cells: chain },
      }, edits);
    } else {
      const output = new Output(part(".example-output", root), originals);
      edits.onChange(() => output.show(codes()));
      output.show(codes());
    }
  }
  for (const root of all("[data-exercise]")) {
    const { starter, check } = exercises[root.dataset.exercise!];
    const name = exerciseBlockName(root.dataset.exercise!);
    new Block(root, {
      page,
      name,
      label: t("Python code, your answer"),
      originals: [starter],
      codes: () => [edits.find(page, name)?.code ?? starter],
      call: "run_exercise",
      context: { check },
    }, edits);
  }
}
