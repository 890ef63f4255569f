// Inside an unextracted zip no other file loads, so each page holds this, in syntax of any age.
// deno-lint-ignore-file no-var no-window no-inner-declarations
addEventListener("DOMContentLoaded", function () {
  if (document.documentElement.getAttribute("data-shell")) return;
  var words = JSON.parse(document.getElementById("guard").getAttribute("data-words"));
  var fromDisk = location.protocol === "file:";
  var cause = !window.DecompressionStream ? "old" : fromDisk ? "zipped" : "partial";
  var banner = document.createElement("div");
  banner.className = "guard";
  banner.setAttribute("role", "alert");
  banner.style.cssText =
    "position:relative;z-index:9;padding:16px;font:18px/1.5 sans-serif;background:#fff3cd;color:#222";
  banner.textContent = words[cause] + " ";
  if (cause === "partial") {
    var retry = banner.appendChild(document.createElement("button"));
    retry.textContent = words.retry;
    retry.style.cssText = "font:inherit;text-decoration:underline;cursor:pointer";
    retry.onclick = function () {
      location.reload();
    };
  }
  document.body.insertBefore(banner, document.body.firstChild);
});
