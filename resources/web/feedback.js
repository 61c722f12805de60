// Shows the marks: on the fields, under each question, and at the first mistake in the solution.

import { Player } from "./player.js";
import { paragraph, say } from "./words.js";

function verdictOf({ share, isEmpty }) {
  if (share === null) return "unmarked";
  if (share === 1) return "right";
  if (share > 0) return "partly";
  return isEmpty ? "empty" : "wrong";
}

export class Feedback {
  constructor(work, holder) {
    this.work = work;
    this.holder = holder;
    this.solution = holder.querySelector(".solution"); // There is none where x has no value.
    if (this.solution) {
      this.player = new Player(this.solution);
      this.solution.addEventListener("keydown", (event) => this.player.pressed(event));
    }
  }

  show(marks) {
    for (const { field, isRight } of marks.fields) this.flag(field, isRight);
    if (marks.branches) {
      for (const box of this.work.form.querySelectorAll(".branch:checked")) this.flag(box.name, true);
      for (const { field } of marks.branches) this.work.form.elements[field].removeAttribute("aria-invalid");
      for (const field of this.work.branches.topmost(marks.branches)) this.flag(field, false);
    }
    for (const question of marks.questions) {
      const block = this.work.block(question);
      const verdict = block.querySelector(".verdict");
      const words = [say(verdictOf(question))];
      if (question.share !== null && question.points) {
        words.push(say("points", { earned: question.share * question.points, out_of: question.points }));
      }
      Object.assign(verdict, {
        textContent: words.join(" "),
        className: `verdict ${verdictOf(question)}`,
        hidden: false,
      });
      block.querySelector(".rings")?.toggleAttribute("hidden", !marks.branches?.length);
      const key = block.querySelector(".key");
      if (key) Object.assign(key, { hidden: false, open: key.open || (!this.solution && question.share === 0) });
    }
    this.holder.hidden = false;
    if (marks.first || marks.rough) this.showMistakes(marks);
  }

  flag(name, isRight) {
    const field = this.work.form.elements[name];
    if (field instanceof HTMLInputElement && field.matches("[type=text], .branch")) {
      field.setAttribute("aria-invalid", !isRight);
    }
  }

  showMistakes({ first, rough }) {
    const note = this.solution.querySelector(".mistake");
    note.replaceChildren();
    if (first) {
      this.flag(first.field, false);
      note.append(this.told(first, "firstMistake"));
    }
    if (rough) note.append(this.told(rough, "roughWork"));
    note.hidden = false;
    this.solution.open = true;
    this.player.show((rough ?? first).step);
  }

  told({ step, markup, field }, heading) {
    const input = this.work.form.elements[field];
    let written = "";
    if (input?.type === "text") {
      written = `${input.value.trim() ? say("youWrote", { text: input.value.trim() }) : say("leftEmpty", { text: input.getAttribute("aria-label") })} `;
    }
    const line = paragraph("");
    const strong = Object.assign(document.createElement("strong"), { textContent: say(heading, { number: step }) });
    line.append(strong, " ", written);
    line.insertAdjacentHTML("beforeend", markup);
    return line;
  }

  // Marks no longer hold once an answer changes. The solution stays, for a student who is working from it.
  clear() {
    for (const field of this.work.form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
    for (const each of this.work.form.querySelectorAll(".verdict, .rings")) each.hidden = true;
    this.solution?.querySelector(".mistake").setAttribute("hidden", "");
  }
}
