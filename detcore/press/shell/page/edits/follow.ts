/** An edit follows its block when a later edition renames the block's script, or moves it. */

import type { Edit, EditStore } from "./store.ts";

const cellOf = (block: string) => block.match(/#.+/)?.[0];

/** `blocks` has the published code of each of the page's blocks, by name. */
export function followBlocks(page: string, blocks: Map<string, string>, edits: EditStore): void {
  const successor = (edit: Edit): string | undefined => {
    const free = [...blocks.keys()].filter((name) => !edits.find(page, name));
    const sameCode = free.filter((name) => blocks.get(name) === edit.original);
    const sameCell = free.filter((name) => cellOf(name) && cellOf(name) === cellOf(edit.block));
    return [sameCode, sameCell].find((names) => names.length === 1)?.[0];
  };
  for (const edit of edits.all()) {
    const block = edit.page === page && !blocks.has(edit.block) && successor(edit);
    if (!block) continue;
    edits.keep({ ...edit, block });
    if (!edits.isRefused) edits.forget(page, edit.block);
  }
}
