"use strict";

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) {
    return;
  }
  const text = target.closest("figure").querySelector("pre");
  getSelection().selectAllChildren(text);
  // Browsers offer the clipboard only over HTTPS and on loopback. Elsewhere the text stays selected.
  await navigator.clipboard?.writeText(text.textContent);
  target.textContent = navigator.clipboard ? "Copied" : "Selected";
});

// On a phone the menu and the tabs scroll sideways.
addEventListener("DOMContentLoaded", () => {
  for (const current of document.querySelectorAll("nav [aria-current=page]")) {
    current.parentElement.scrollLeft = current.offsetLeft - innerWidth / 2;
  }
});
