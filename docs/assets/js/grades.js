// A grade's badge spells itself out, in the line where it stands.

import { announce } from "./access.js";

addEventListener("click", ({ target: badge }) => {
  if (!(badge instanceof HTMLButtonElement && badge.matches(".grade"))) return;
  const opening = badge.getAttribute("aria-expanded") !== "true";
  badge.setAttribute("aria-expanded", String(opening));
  if (!opening) return badge.nextElementSibling?.remove();
  const meaning = Object.assign(document.createElement("span"), { className: "grade-meaning" });
  meaning.textContent = ` ${badge.title}.`;
  badge.after(meaning);
  announce(badge.title);
});
