// On a touch screen, the signs that its keyboard hides, in a bar that rides on top of it.

export function offerSymbols(bar) {
  const view = window.visualViewport;
  const place = () => {
    bar.hidden = !document.activeElement?.matches("[data-reads]");
    bar.style.top = `${view.offsetTop + view.height - bar.offsetHeight}px`;
  };
  for (const event of ["focusin", "focusout"]) document.addEventListener(event, place);
  for (const event of ["resize", "scroll"]) view.addEventListener(event, place);
  bar.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps the focus.
  for (const button of bar.children) {
    button.addEventListener("click", () => {
      const field = document.activeElement;
      field.setRangeText(button.textContent, field.selectionStart, field.selectionEnd, "end");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
}
