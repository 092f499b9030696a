// Material takes the first link within a page for a new page, and fetches it again, which loses the
// reader's fight and the keyboard's place. Until it has loaded a page, the browser handles these.
// This is no module, because it must listen before Material does.
{
  const firstPage = location.pathname;
  const untilItNavigates = new AbortController();
  const options = { capture: true, signal: untilItNavigates.signal };

  /** @param {URL | Location | HTMLAnchorElement} to */
  const stays = (to) => to.origin === location.origin && to.pathname === firstPage;

  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || !link.hash || !stays(link)) return;
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.shiftKey || (link.search && link.search !== location.search)) return;
    // By the anchor alone, as to the browser the same page without its "?utm_source=…" is another.
    // And at once, so that Back's place is noted before a fold opens and is scrolled to.
    event.preventDefault();
    location.assign(link.hash);
  };

  addEventListener("click", onClick, options);
  addEventListener("popstate", (event) => stays(location) && event.stopImmediatePropagation(), options);
  addEventListener("DOMContentLoaded", () => {
    /** @type {any} */ (window).location$.subscribe(() => untilItNavigates.abort());
  });
}
