import { t } from "../../wording.ts";
import { all } from "../dom.ts";
import type { EditStore } from "../edits/store.ts";
import type { PageData } from "../page-data.ts";
import { Block } from "./block.ts";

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
  for (const [count, root] of all("[data-example]:has(.example-code)").entries()) {
    const at = cells.findIndex((cell) => cell.id === root.dataset.example);
    new Block(root, {
      page,
      name: cells[at].id,
      label: t("Python code, example {number}", { number: count + 1 }),
      original: cells[at].code,
      call: "run_example",
      // As published, so that a broken edit above cannot spoil this block.
      context: {
        cell: cells[at],
        earlier: cells.slice(0, at).filter(({ session }) => session === cells[at].session),
      },
    }, edits);
  }
  for (const root of all("[data-exercise]")) {
    const name = root.dataset.exercise!;
    new Block(root, {
      page,
      name: exerciseBlockName(name),
      label: t("Python code, your answer"),
      original: exercises[name].starter,
      call: "run_exercise",
      context: { check: exercises[name].check },
    }, edits);
  }
}
