/** Everything on a page that is not a lab. Each part looks for its own markup. */

import { blocksOf, startBlocks } from "./code/blocks.ts";
import { followBlocks } from "./edits/follow.ts";
import { startEditsPanels } from "./edits/panel.ts";
import { EditStore } from "./edits/store.ts";
import { startKeyboardAccess } from "./keyboard-access.ts";
import { receiveEdits, startLanguageLinks } from "./language-link.ts";
import { startNumberNotes } from "./number-notes.ts";
import { readPageData } from "./page-data.ts";
import { watchRelease } from "../offline/release.ts";
import { startSavePanels } from "../offline/save-panel.ts";
import { startSearch } from "./search/box.ts";
import { startVerify } from "./verify.ts";

export function startPage(): void {
  const data = readPageData();
  const edits = new EditStore();
  receiveEdits(edits);
  followBlocks(data.page, blocksOf(data), edits);
  startVerify(data); // first, while every block still shows just what the book printed
  startBlocks(data, edits);
  startEditsPanels(data, edits);
  startNumberNotes(data);
  startLanguageLinks(data, edits);
  startSearch();
  startSavePanels();
  startKeyboardAccess();
  watchRelease();
}
