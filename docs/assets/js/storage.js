// How safe a DM's things are in this browser.

/** @type {Promise<unknown> | undefined} */
let asked;

/** Firefox puts this to the reader, so it is asked only just after something worth keeping is made. */
export const askToPersist = () => (asked ??= Promise.resolve(navigator.storage?.persist?.()).catch(() => {}));

/** @returns {Promise<"safari" | "kept" | "unsure">} */
export async function safety() {
  // Every browser on an iPhone is Safari within.
  if (navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches) return "safari";
  return (await navigator.storage?.persisted?.().catch(() => false)) ? "kept" : "unsure";
}
