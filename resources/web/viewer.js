// A tree in a frame. It is shown whole, unless that would be too small to read or to tap.

const ZOOMS = [0.62, 0.9, 1.25]; // pixels for each unit of the picture
const SMALLEST_SHOWN_WHOLE = 0.5;
const LEAVES_ALWAYS_SHOWN_WHOLE = 12;

export class Viewer {
  constructor(element) {
    this.frame = element.querySelector(".frame");
    this.stage = element.querySelector(".stage");
    this.buttons = element.querySelector(".zoom");
    this.width = Number(element.style.getPropertyValue("--width"));
    this.leaves = Number(element.dataset.leaves);
    this.places = element.dataset.places.split(";").map((place) => place.split(" ").map(Number));
    this.step = 0;
    this.chosen = undefined; // the zoom that was asked for, or null for the whole tree
    this.buttons.querySelector("[data-zoom=in]").addEventListener("click", () => this.zoomIn());
    this.buttons.querySelector("[data-zoom=out]").addEventListener("click", () => this.zoomOut());
    new ResizeObserver(() => this.resized()).observe(this.frame);
  }

  get scale() {
    return this.stage.getBoundingClientRect().width / this.width;
  }

  resized() {
    // A frame that takes its height from the tree changes with the zoom. One on a slide has a height of its own.
    const hasItsOwnHeight = getComputedStyle(this.frame).containerType === "size";
    const size = `${this.frame.offsetWidth} ${hasItsOwnHeight ? this.frame.offsetHeight : ""}`;
    if (size === this.size) return;
    this.size = size;
    this.stage.style.width = "";
    this.whole = this.scale;
    const isTooSmall = this.whole < SMALLEST_SHOWN_WHOLE && this.leaves > LEAVES_ALWAYS_SHOWN_WHOLE;
    const usual = isTooSmall ? ZOOMS[0] : null;
    this.buttons.hidden = this.whole >= ZOOMS[0] - 0.05;
    this.setZoom(this.chosen === undefined || this.buttons.hidden ? usual : this.chosen);
    this.follow(this.step);
  }

  setZoom(zoom) {
    this.zoom = zoom;
    this.stage.style.width = zoom ? `${this.width * zoom}px` : "";
    this.buttons.querySelector("[data-zoom=in]").setAttribute("aria-disabled", zoom === ZOOMS.at(-1));
    this.buttons.querySelector("[data-zoom=out]").setAttribute("aria-disabled", zoom === null);
  }

  zoomIn() {
    this.choose(ZOOMS.find((zoom) => zoom > (this.zoom ?? 0)) ?? this.zoom);
  }

  zoomOut() {
    this.choose(ZOOMS.filter((zoom) => zoom < (this.zoom ?? 0)).at(-1) ?? null);
  }

  // What was in the middle stays there, and the buttons stay under the finger.
  choose(zoom) {
    const middle = (this.frame.scrollLeft + this.frame.clientWidth / 2) / this.scale;
    const top = this.buttons.getBoundingClientRect().top;
    this.chosen = zoom;
    this.setZoom(zoom);
    this.frame.scrollLeft = middle * this.scale - this.frame.clientWidth / 2;
    this.frame.scrollTop = this.places[this.step][1] * this.scale - this.frame.clientHeight / 2;
    window.scrollBy(0, this.buttons.getBoundingClientRect().top - top);
  }

  follow(step) {
    this.step = step;
    const [x, y] = this.places[step];
    this.frame.scrollLeft = x * this.scale - this.frame.clientWidth / 2;
    this.frame.scrollTop = y * this.scale - this.frame.clientHeight / 2;
  }
}
