import { t } from "../../python/wording.ts";
import { all } from "../dom.ts";
import type { EditStore } from "../edits/store.ts";
import type { PageData } from "../page-data.ts";
import { Block } from "./block.ts";

export const exerciseBlockName = (exercise: string) => `exercise:${exercise}`;

/** Make every example and exercise of the page editable. */
export function startBlocks({ page, cells, exercises }: PageData, edits: EditStore): void {
  for (const [count, root] of all("[data-example]:has(.example-code)").entries()) {
    const at = cells.findIndex((cell) => cell.id === root.dataset.example);
    new Block(root, {
      page,
      name: cells[at].id,
      label: t(`Python code, example ${count + 1}`, `โค้ด Python ตัวอย่างที่ ${count + 1}`),
      original: cells[at].code,
      call: "run_example",
      // As published, so that a broken edit above cannot spoil this block.
      context: { earlier: cells.slice(0, at) },
    }, edits);
  }
  for (const root of all("[data-exercise]")) {
    const name = root.dataset.exercise!;
    new Block(root, {
      page,
      name: exerciseBlockName(name),
      label: t("Python code, your answer", "โค้ด Python คำตอบของคุณ"),
      original: exercises[name].starter,
      call: "run_exercise",
      context: { check: exercises[name].check },
    }, edits);
  }
}
