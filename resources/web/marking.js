// Compares a student's work with the keys that came with the page.

// The first answer that cannot be read. Rough work may hold anything.
export function unreadable(work) {
  const check = work.search.questions.flatMap(({ checks }) => checks).find(({ field }) => work.read(field) === null);
  return check && work.form.elements[check.field];
}

// A field counts if it is filled in, or should be.
function judged(work, checks) {
  return checks
    .map((check) => ({ ...check, given: work.read(check.field) }))
    .filter(({ given, right }) => given !== undefined || right.length > 0)
    .map((check) => ({ ...check, isRight: check.right.includes(check.given) }));
}

// Where the student's list and the right one first differ, at whichever of the two leaves the search settles first.
function outOfOrder(work, { given = "", right }) {
  const lists = [given, right[0]].map((list) => list.split(" ").filter(Boolean));
  let at = 0;
  while (lists[0][at] === lists[1][at]) at += 1;
  return lists.filter((list) => at < list.length).map((list) => work.search.outOfOrder[list[at]]);
}

function mistakesIn(work, checks, entry) {
  return checks
    .filter(({ isRight }) => !isRight)
    .flatMap((check) => {
      if (entry === "leaf-order") return outOfOrder(work, check);
      if (!check.mistake) return [];
      const step = (check.given === undefined && check.stepIfEmpty) || check.mistake.step;
      return [{ ...check.mistake, step, field: check.field }];
    });
}

export function marksOf(work) {
  const questions = work.search.questions.map((question) => {
    const checks = judged(work, question.checks);
    const share = checks.length ? checks.filter(({ isRight }) => isRight).length / checks.length : null;
    return { ...question, checks, share, isEmpty: checks.every(({ given }) => given === undefined) };
  });
  const asked = new Set(work.search.questions.flatMap(({ checks }) => checks.map(({ field }) => field)));
  const rough = judged(work, work.search.roughWork).filter(({ field, given }) => given && !asked.has(field));
  const cutsCount = asked.has("skipped") || work.branches.skippedLeaves.length > 0;
  const branches = cutsCount ? work.branches.wrong : [];

  const mistakes = [
    ...branches.map(({ mistake, field }) => ({ ...mistake, field })),
    ...questions.flatMap(({ checks, entry, isEmpty }) => (isEmpty ? [] : mistakesIn(work, checks, entry))),
    ...mistakesIn(work, rough),
  ];
  mistakes.sort((one, other) => one.step - other.step);
  const fields = [...rough, ...questions.flatMap(({ checks }) => checks)];
  return { questions, fields, branches, first: mistakes[0] };
}
