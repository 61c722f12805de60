// One exercise: its variants, the buttons under it, and its score.

import { Feedback } from "./feedback.js";
import { marksOf } from "./marking.js";
import { keep, recall, recallVersion1, whenKeptInAnotherTab } from "./storage.js";
import { paragraph, say } from "./words.js";
import { packedIn, showMarkup, unpacked, Work } from "./work.js";

function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

export class Exercise {
  constructor(element, scoreChanged) {
    this.element = element;
    this.scoreChanged = scoreChanged;
    this.packed = packedIn(element);
    this.result = element.querySelector(".result");
    this.chooser = element.querySelector("select");
    this.chooser?.addEventListener("change", () => this.open(this.chooser.selectedIndex));
    for (const button of element.querySelectorAll("[data-do]")) {
      button.addEventListener("click", () => this[button.dataset.do]());
    }
    whenKeptInAnotherTab((key) => key === this.variant?.name && this.restore());
  }

  async start() {
    this.key = `variant ${this.element.dataset.name}`;
    const last = recall(this.key) ?? recallVersion1(`variant-${(await unpacked(this.packed[0])).nameInVersion1}`);
    await this.open(Number.isInteger(last) && this.packed[last] ? last : 0);
  }

  async open(rank) {
    this.rank = rank;
    if (this.chooser) this.chooser.selectedIndex = rank;
    const variant = await unpacked(this.packed[rank]);
    if (rank !== this.rank) return; // Another was asked for meanwhile.
    showMarkup(this.element, variant.markup, [".body", ".solutions"]);

    const forms = this.element.querySelectorAll("form");
    const holders = this.element.querySelector(".solutions").children;
    this.variant = variant;
    this.questions = `[${Object.values(variant.questionNames).sort()}]`;
    this.works = variant.searches.map(
      (search, at) => new Work(forms[at], search, variant.questionNames, () => this.edited()),
    );
    this.feedback = this.works.map((work, at) => new Feedback(work, holders[at]));
    this.outOf = sum(
      variant.searches.flatMap(({ questions }) => questions.map(({ points, checks }) => (checks.length ? points : 0))),
    );
    keep(this.key, rank);
    if (!recall(variant.name)) this.takeOverFromVersion1();
    this.restore();
  }

  takeOverFromVersion1() {
    const kept = recallVersion1(this.variant.nameInVersion1);
    if (!kept?.answers) return;
    const answers = this.works.map((work, at) => work.fromVersion1(kept.answers[at] ?? {}, kept.isMarked));
    keep(this.variant.name, { answers: Object.assign({}, ...answers), marked: kept.isMarked ? this.questions : "" });
  }

  get answers() {
    return Object.assign({}, ...this.works.map((work) => work.answers));
  }

  // The marks come back only if the questions are still those that were marked.
  restore() {
    const kept = recall(this.variant.name);
    for (const work of this.works) work.answers = kept?.answers ?? {};
    this.saved = this.answers;
    this.unmark();
    if (kept?.marked === this.questions) this.mark();
  }

  // Only what has changed here is written, so that what another tab has kept stays.
  save() {
    const answers = { ...recall(this.variant.name)?.answers };
    const now = this.answers;
    for (const name of Object.keys({ ...this.saved, ...now })) {
      if (now[name] !== this.saved[name]) answers[name] = now[name];
    }
    this.saved = now;
    keep(this.variant.name, { answers, marked: this.earned === null ? "" : this.questions });
  }

  edited() {
    this.unmark();
    this.save();
  }

  unmark() {
    this.earned = null;
    this.result.hidden = true;
    for (const feedback of this.feedback) feedback.clear();
    this.scoreChanged();
  }

  mark() {
    const marks = this.works.map(marksOf);
    for (const [at, feedback] of this.feedback.entries()) feedback.show(marks[at]);
    const questions = marks.flatMap((each) => each.questions);
    const marked = questions.filter(({ share }) => share !== null);
    const right = marked.filter(({ share }) => share === 1).length;
    this.earned = sum(marked.map(({ share, points }) => share * points));
    const lines = [];
    if (this.outOf) lines.push(paragraph(say("points", { earned: this.earned, out_of: this.outOf }), "score"));
    if (marked.length === 0) lines.push(paragraph(say("unmarked")));
    else if (right === marked.length)
      lines.push(paragraph(say(marked.length === questions.length ? "allRight" : "allMarkedRight"), "right"));
    else lines.push(paragraph(say("rightAnswers", { right, out_of: marked.length })));
    this.tell(lines);
    this.scoreChanged();
  }

  tell(lines) {
    this.result.replaceChildren(...lines);
    this.result.hidden = false;
  }

  check() {
    for (const work of this.works) {
      const fields = work.search.questions.flatMap(({ checks }) => checks.map(({ field }) => field));
      const complaint = work.complainOfUnreadable(fields); // Rough work may hold anything.
      if (complaint) return this.tell([paragraph(complaint, "wrong")]);
    }
    this.mark();
    this.save();
    this.result.focus({ preventScroll: true });
    const solutionIsOpen = this.element.querySelector(".solution[open]") !== null;
    this.result.scrollIntoView({ block: solutionIsOpen ? "start" : "end" });
  }

  async clear() {
    const isUntouched = Object.keys(this.answers).length === 0;
    if (isUntouched || window.confirm(say("clear"))) {
      keep(this.variant.name, { answers: {} });
      await this.open(this.rank);
      this.element.focus({ preventScroll: true });
      this.element.scrollIntoView();
    }
  }

  async another() {
    await this.open((this.rank + 1) % this.packed.length);
    this.chooser.focus({ preventScroll: true });
    this.element.scrollIntoView();
  }
}
