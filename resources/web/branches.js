// The branches that the student cuts. Which leaves each cut skips comes with the page.

const REACH = 22; // pixels from a branch
const LEAF_HEIGHT = 60; // in the picture's units, with its name

function distance({ line: [x0, y0, x1, y1], toALeaf }, x, y) {
  if (toALeaf && y > y1) return Math.hypot(x - x1, Math.max(y - y1 - LEAF_HEIGHT, 0));
  const share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2);
  const along = Math.min(Math.max(share, 0), 1);
  return Math.hypot(x - x0 - along * (x1 - x0), y - y0 - along * (y1 - y0));
}

export class Branches {
  constructor(form, viewer, branches) {
    this.form = form;
    this.viewer = viewer;
    this.branches = branches;
    if (!viewer) return; // The exercise has no tree.
    const picture = viewer.stage.querySelector("svg");
    picture.addEventListener("click", (event) => this.boxNear(event)?.click());
    picture.addEventListener("mousemove", (event) => this.hover(this.boxNear(event)));
    picture.addEventListener("mouseleave", () => this.hover(null));
  }

  boxNear(event) {
    const { left, top } = this.viewer.stage.getBoundingClientRect();
    const { scale } = this.viewer;
    let nearest = null;
    let least = REACH / scale;
    for (const branch of this.branches) {
      const own = distance(branch, (event.clientX - left) / scale, (event.clientY - top) / scale);
      if (own < least) [nearest, least] = [branch, own];
    }
    return nearest && this.form.elements[nearest.field];
  }

  hover(box) {
    this.viewer.stage.style.cursor = box ? "pointer" : "";
    for (const { field } of this.branches)
      this.form.elements[field].classList.toggle("near", this.form.elements[field] === box);
  }

  get skippedLeaves() {
    const cut = this.branches.filter(({ field }) => this.form.elements[field].checked);
    return [...new Set(cut.flatMap(({ skips }) => skips))].sort((one, other) => one - other);
  }

  get skipped() {
    const leaves = new Set(this.skippedLeaves);
    return this.branches.filter(({ under }) => under.every((leaf) => leaves.has(leaf)));
  }

  // The cuts that the student made and should not have, and the skipped branches that they left whole.
  get wrong() {
    const skipped = new Set(this.skipped);
    const isWrong = (branch) => (branch.isSkipped ? !skipped.has(branch) : this.form.elements[branch.field].checked);
    return this.branches.filter((branch) => branch.mistake && isWrong(branch));
  }

  // The fields of those that do not lie under another of them.
  topmost(branches) {
    const liesUnder = (one, other) => one.field.startsWith(`${other.field}.`);
    return branches.filter((one) => !branches.some((other) => liesUnder(one, other))).map(({ field }) => field);
  }

  show() {
    const skipped = new Set(this.skipped.map(({ field }) => field));
    for (const group of this.form.querySelectorAll("[data-of]")) {
      const field = group.dataset.of;
      group.classList.toggle("shown", group.matches(".mark") ? this.form.elements[field].checked : skipped.has(field));
    }
    for (const field of this.form.querySelectorAll(".value")) {
      field.classList.toggle("skipped", skipped.has(field.name.replace("value", "cut")));
    }
  }
}
