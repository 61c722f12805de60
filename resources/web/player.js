// Steps through a search that was worked out, drawn and worded beforehand.

import { Viewer } from "./viewer.js";

const KEYS = {
  Home: "start",
  ArrowLeft: "back",
  PageUp: "back",
  ArrowRight: "forward",
  PageDown: "forward",
  " ": "forward",
  End: "result",
};

// Each frame lists its shapes by rank, in runs such as "0-12 15".
class Film {
  constructor(svg) {
    this.svg = svg;
    this.shapes = [...svg.querySelectorAll(":not(defs)")];
    this.frames = svg.dataset.frames.split(";");
  }

  show(frame) {
    const shapes = this.frames[frame].split(" ").flatMap((run) => {
      const [first, last = first] = run.split("-").map(Number);
      return this.shapes.slice(first, last + 1);
    });
    this.svg.replaceChildren(...shapes);
  }
}

export class Player {
  constructor(element) {
    this.element = element;
    this.steps = [...element.querySelectorAll("[data-step]")];
    this.films = [...element.querySelectorAll(".film")].map((svg) => new Film(svg));
    this.viewers = [...element.querySelectorAll(".viewer")].map((viewer) => new Viewer(viewer));
    this.buttons = [...element.querySelectorAll("[data-go]")];
    this.counter = element.querySelector(".counter");
    for (const button of this.buttons) {
      button.addEventListener("click", () => this.show(this.target(button.dataset.go)));
    }
    // After a click, Space would press that button again, and so could go backwards.
    for (const button of element.querySelectorAll("[data-go], [data-zoom]")) {
      button.addEventListener("click", ({ detail }) => {
        if (detail) element.querySelector("[data-go=forward]").focus({ preventScroll: true, focusVisible: false });
      });
    }
    this.show(0);
  }

  target(way) {
    const last = this.steps.length - 1;
    return { start: 0, back: Math.max(this.shown - 1, 0), forward: Math.min(this.shown + 1, last), result: last }[way];
  }

  show(rank) {
    this.shown = rank;
    for (const step of this.steps) step.hidden = step !== this.steps[rank];
    for (const film of this.films) film.show(rank);
    for (const viewer of this.viewers) viewer.follow(rank);
    // A button that is really disabled would drop the keyboard's focus.
    for (const button of this.buttons) button.setAttribute("aria-disabled", this.target(button.dataset.go) === rank);
    this.counter.textContent = `${this.steps[rank].dataset.step} / ${this.steps.at(-1).dataset.step}`;
    this.element.dispatchEvent(new CustomEvent("step", { detail: this.steps[rank].dataset.step }));
  }

  pressed(event) {
    if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === " " && event.target.closest("button:not([data-go=forward]), summary")) return;
    event.preventDefault();
    this.show(this.target(event.key === " " && event.shiftKey ? "back" : KEYS[event.key]));
  }
}
