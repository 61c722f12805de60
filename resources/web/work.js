// One tree with its questions: what the student has put in them, and keeping that on show.

import { Branches } from "./branches.js";
import { READERS } from "./typed.js";
import { Viewer } from "./viewer.js";
import { say } from "./words.js";

export function packedIn(exercise) {
  return [...exercise.querySelectorAll(".packed")].map((template) => template.content.textContent);
}

export async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export function showMarkup(exercise, markup, selectors) {
  const parts = Object.assign(document.createElement("template"), { innerHTML: markup }).content;
  for (const part of selectors) exercise.querySelector(part).replaceWith(parts.querySelector(part));
}

export class Work {
  constructor(form, search, questionNames, changed) {
    this.form = form;
    this.search = search;
    this.questionNames = questionNames;
    const viewer = form.querySelector(".viewer");
    this.branches = new Branches(form, viewer && new Viewer(viewer), search.branches);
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
        const change = button.parentNode.querySelector("[data-leaf=none]") ? picked : toggled;
        field.value = button.dataset.means ? button.textContent : change(field.value, button.dataset.leaf);
        update();
      });
    }
  }

  // The name that a field is kept under, which does not depend on its question's letter.
  keptAs(name) {
    const [first, ...rest] = name.split("-");
    return [this.questionNames[first] ?? this.search.name + first, ...rest].join("-");
  }

  get answers() {
    return this.byKeptName([...new FormData(this.form)].filter(([, text]) => text));
  }

  set answers(answers) {
    for (const field of this.form.querySelectorAll("[name]")) {
      const text = answers[this.keptAs(field.name)] ?? "";
      if (field.matches("[type=radio], [type=checkbox]")) field.checked = text === field.value;
      else if (field.value !== text) field.value = text;
    }
    this.show();
  }

  byKeptName(entries) {
    return Object.fromEntries(entries.map(([name, text]) => [this.keptAs(name), text]));
  }

  // There, having a tree with no cut marked was the way to say that there is none.
  fromVersion1(answers, isMarked) {
    const lists = isMarked ? this.search.questions.filter(({ entry }) => entry === "leaf-set") : [];
    return this.byKeptName([...Object.entries(answers), ...lists.map(({ letter }) => [letter, "on"])]);
  }

  // As the keys spell it. Undefined if the field is empty or is not there, and null if it cannot be read.
  read(name) {
    const field = this.form.elements[name];
    if (field?.type === "checkbox") return this.branches.skippedLeaves.join(" ") || (field.checked ? "" : undefined);
    const text = field?.type === "radio" && !field.checked ? "" : field?.value;
    if (!text?.trim()) return undefined;
    return field.dataset?.reads ? READERS[field.dataset.reads](text, this.otherNames(field)) : text;
  }

  // Points at the first of these fields that cannot be read, and gives the reason. Undefined if all can be.
  complainOfUnreadable(names) {
    const field = this.form.elements[names.find((name) => this.read(name) === null)];
    if (!field) return undefined;
    field.setAttribute("aria-invalid", true);
    const cause = READERS[field.dataset.reads](field.value) === null ? field.dataset.reads : "anotherName";
    field.setCustomValidity(say(cause, { text: field.value.trim() }));
    field.reportValidity();
    const forget = () => {
      field.setCustomValidity("");
      field.removeAttribute("aria-invalid");
    };
    field.addEventListener("input", forget, { once: true });
    return field.validationMessage;
  }

  otherNames(field) {
    const own = field.dataset.names?.split("\t");
    return own ? this.search.names.filter((name) => !own.includes(name)) : [];
  }

  block(question) {
    return this.form.querySelector(`[data-letter=${question.letter}]`);
  }

  show() {
    this.branches.show();
    for (const field of this.form.querySelectorAll(".value")) field.style.setProperty("--letters", field.value.length);
    for (const question of this.search.questions) {
      if (question.entry === "leaf-set") this.showSkipped(question, this.branches.skippedLeaves);
      if (question.entry === "leaf-order") this.showOrder(question, this.read(question.letter)?.split(" ") ?? []);
      if (question.entry === "leaf-pick") this.showPicked(question, this.read(question.letter)?.split(" ") ?? []);
    }
    for (const option of this.form.querySelectorAll("label.option")) {
      option.classList.toggle("chosen", option.control.checked);
    }
  }

  // The box that says there is no cut gives way to the first one.
  showSkipped(question, leaves) {
    const noCut = this.form.elements[question.letter];
    noCut.checked &&= leaves.length === 0;
    noCut.closest(".options").hidden = leaves.length > 0;
    this.listLeaves(question, leaves);
  }

  showOrder(question, order) {
    for (const button of this.block(question).querySelectorAll("[data-leaf]")) {
      const rank = order.indexOf(button.dataset.leaf) + 1;
      button.setAttribute("aria-pressed", rank > 0);
      button.querySelector("sup").textContent = rank || "";
    }
    this.listLeaves(question, order);
  }

  showPicked(question, leaves) {
    for (const button of this.block(question).querySelectorAll("[data-leaf]")) {
      button.setAttribute("aria-pressed", leaves.includes(button.dataset.leaf));
    }
  }

  listLeaves(question, leaves) {
    const output = this.block(question).querySelector("output");
    const answer = leaves.map((leaf) => this.search.leaves[leaf]).join(" · ");
    const text = answer && say("answer", { answer });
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
    later.find((stop) => !stop.matches(".branch, .skipped, [type=hidden], [hidden] *, details:not([open]) *"))?.focus();
  }
}

function toggled(list, item) {
  const items = list.split(" ").filter(Boolean);
  return (items.includes(item) ? items.filter((each) => each !== item) : [...items, item]).join(" ");
}

// A set of leaves from the left, or else the word "none".
function picked(list, item) {
  if (item === "none") return list === "none" ? "" : "none";
  const items = toggled(list === "none" ? "" : list, item).split(" ");
  return items.sort((one, other) => one - other).join(" ");
}
