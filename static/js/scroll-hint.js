// @ts-check
// Marks each `.sideways` while its `.scroll` goes on to the right, since a phone shows no scroll bar.

function mark() {
  for (const scroll of document.querySelectorAll(".sideways > .scroll")) {
    const hasMore = scroll.scrollLeft + scroll.clientWidth < scroll.scrollWidth - 8;
    scroll.parentElement?.toggleAttribute("data-wide", scroll.clientWidth < scroll.scrollWidth - 8);
    scroll.parentElement?.toggleAttribute("data-more", hasMore);
  }
}

document.addEventListener("click", ({ target }) => {
  const scroll = target instanceof Element && target.closest(".more")?.nextElementSibling;
  if (scroll) scroll.scrollBy({ left: scroll.clientWidth / 2, behavior: "smooth" });
});
document.addEventListener("scroll", mark, true);
document.addEventListener("live:updated", mark);
addEventListener("resize", mark);
mark();
