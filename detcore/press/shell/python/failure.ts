/** The ways in which Python can let a reader down, each in plain words. */

import { t } from "../wording.ts";

const MESSAGES = {
  "stopped": t("Stopped."),
  "time-limit": t("This ran past its time limit and was stopped."),
  "too-old": t(
    "This browser is too old to run Python. Use Chrome or Edge 112, Firefox 114, Safari 16.4 " +
      "or newer. You can still read the whole page.",
  ),
  "missing": t(
    "A file that Python needs could not be loaded. Check your connection, or that the whole " +
      "folder was copied.",
  ),
  "outdated": t("The book has a new edition. Reload the page to go on. Your edits are kept."),
  "died": t(
    "Python stopped unexpectedly. The device may be short of memory: closing other tabs can help.",
  ),
  "stalled": t("Python did not answer for a long time, so it was stopped."),
  "raised": t("Something went wrong in the book's own code."),
};

export type FailureKind = keyof typeof MESSAGES;

export class PythonFailure extends Error {
  constructor(readonly kind: FailureKind, readonly detail = "") {
    super(MESSAGES[kind]);
  }
}
