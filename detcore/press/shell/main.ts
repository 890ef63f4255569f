import "./stand-ins.ts";
import { startLabs } from "./labs/index.ts";
import { startPage } from "./page/index.ts";

function start(): void {
  startPage();
  startLabs();
}

// The guard in the page's head speaks up if the shell never gets this far.
document.documentElement.dataset.shell = "loaded";
document.documentElement.classList.add("js"); // as Material does, but other themes may not
if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
