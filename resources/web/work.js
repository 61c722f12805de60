// One tree with its questions: what the student has put in them, and keeping that on show.

import { Branches } from "./branches.js";
import { READERS } from "./typed.js";
import { Viewer } from "./viewer.js";
import { say } from "./words.js";

export class Work {
  constructor(form, search, changed) {
    this.form = form;
    this.search = search;
    this.branches = new Branches(form, new Viewer(form.querySelector(".viewer")), search.branches);
    const update = () => {
      this.show();
      changed();
    };
    form.addEventListener("input", update);
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("keydown", (event) => this.pressed(event));
    for (const button of form.querySelectorAll("[data-leaf], [data-means]")) {
      button.addEventListener("click", () => {
        const field = button.closest(".question").querySelector("input");
        field.value = button.dataset.means ? button.textContent : toggled(field.value, button.dataset.leaf);
        update();
      });
    }
  }

  get answers() {
    return Object.fromEntries([...new FormData(this.form)].filter(([, text]) => text));
  }

  set answers(answers) {
    for (const field of this.form.querySelectorAll("[name]")) {
      if (field.matches("[type=radio], [type=checkbox]")) field.checked = answers[field.name] === field.value;
      else field.value = answers[field.name] ?? "";
    }
    this.show();
  }

  // As the keys spell it. Undefined if the field is empty or is not there, and null if it cannot be read.
  read(name) {
    if (name === "skipped") return this.branches.skippedLeaves.join(" ");
    const field = this.form.elements[name];
    const text = this.answers[name];
    if (!text?.trim()) return undefined;
    return field.dataset?.reads ? READERS[field.dataset.reads](text) : text;
  }

  block(question) {
    return this.form.querySelector(`[data-letter=${question.letter}]`);
  }

  show() {
    this.branches.show();
    for (const field of this.form.querySelectorAll(".value")) field.style.setProperty("--letters", field.value.length);
    for (const question of this.search.questions) {
      if (question.entry === "leaf-set") this.listLeaves(question, this.branches.skippedLeaves);
      if (question.entry === "leaf-order") this.showOrder(question, this.read(question.letter)?.split(" ") ?? []);
    }
  }

  showOrder(question, order) {
    for (const button of this.block(question).querySelectorAll("[data-leaf]")) {
      const rank = order.indexOf(button.dataset.leaf) + 1;
      button.setAttribute("aria-pressed", rank > 0);
      button.querySelector("sup").textContent = rank || "";
    }
    this.listLeaves(question, order);
  }

  listLeaves(question, leaves) {
    const output = this.block(question).querySelector("output");
    const text = say("answer", { answer: leaves.map((leaf) => this.search.leaves[leaf]).join(" · ") || say("noLeaf") });
    if (output.textContent !== text) output.textContent = text; // or a screen reader would say it at every key
  }

  // Enter goes on to the next field that is not under a cut, and in the end to the button that marks.
  pressed(event) {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    if (event.target.matches(".branch")) {
      event.target.click();
      return;
    }
    const exercise = this.form.closest(".exercise");
    const stops = [...exercise.querySelectorAll("input, textarea, [data-leaf='0'], [data-do=check]")];
    const later = stops.slice(stops.indexOf(event.target) + 1).filter((stop) => stop.name !== event.target.name);
    later.find((stop) => !stop.matches(".branch, .skipped, [type=hidden], details:not([open]) *")).focus();
  }
}

function toggled(list, item) {
  const items = list.split(" ").filter(Boolean);
  return (items.includes(item) ? items.filter((each) => each !== item) : [...items, item]).join(" ");
}
