// Compares a student's work with the keys that came with the page.

import { isAsGood, LEFT_OUT } from "./typed.js";

function judged(work, check) {
  const given = work.read(check.field);
  if (given === undefined || given === LEFT_OUT) return { ...check, given, isRight: check.right.length === 0 };
  const isRight = given !== null && check.right.some((right) => isAsGood(given, right, work.search.mayBeRounded));
  return { ...check, given, isRight };
}

// Each blank earns an equal share, and a question that is left untouched earns nothing.
function marked(work, question) {
  const checks = question.checks.map((check) => judged(work, check));
  const isEmpty = checks.every(({ given }) => given === undefined);
  const right = isEmpty ? 0 : checks.filter(({ isRight }) => isRight).length;
  return { ...question, checks, isEmpty, share: checks.length ? right / checks.length : null };
}

// Where the student's list and the right one first differ, at whichever of the two leaves the search settles first.
function outOfOrder(work, { given, right }) {
  const lists = [given, right[0]].map((list) => list.split(" ").filter(Boolean));
  let at = 0;
  while (lists[0][at] === lists[1][at]) at += 1;
  return lists.filter((list) => at < list.length).map((list) => work.search.outOfOrder[list[at]]);
}

function wrongCuts(work) {
  return work.branches.wrong.map(({ mistake, field }) => ({ ...mistake, field }));
}

function mistakesIn(work, checks, entry) {
  return checks
    .filter(({ isRight }) => !isRight)
    .flatMap((check) => {
      if (entry === "leaf-order") return outOfOrder(work, check);
      if (entry === "leaf-set") return wrongCuts(work);
      if (!check.mistake) return [];
      const step = (check.given === undefined && check.stepIfEmpty) || check.mistake.step;
      const { causes, markup } = check.mistake;
      const number = check.given?.replace(/^[<>=]+/, "");
      // The right number with the wrong sign before it has another cause.
      const isTheRightNumber = check.right.some((right) => right.replace(/^[<>=]+/, "") === number);
      const cause = causes && !isTheRightNumber && Object.hasOwn(causes, number) ? `${causes[number]} ` : "";
      return [{ step, markup: cause + markup, field: check.field }];
    });
}

function earliest(mistakes) {
  return mistakes.sort((one, other) => one.step - other.step)[0];
}

// It earns and costs nothing, but it may show where a wrong answer comes from.
function firstSlipInRoughWork(work) {
  const { questions, roughWork } = work.search;
  const asked = new Set(questions.flatMap(({ checks }) => checks.map(({ field }) => field)));
  const written = roughWork.filter(({ field }) => !asked.has(field) && work.read(field));
  const hasRoughCuts = work.branches.skippedLeaves.length > 0 && !questions.some(({ entry }) => entry === "leaf-set");
  const checks = written.map((check) => judged(work, check));
  return earliest([...(hasRoughCuts ? wrongCuts(work) : []), ...mistakesIn(work, checks)]);
}

export function marksOf(work) {
  const questions = work.search.questions.map((question) => marked(work, question));
  const answered = questions.filter(({ isEmpty }) => !isEmpty);
  const first = earliest(answered.flatMap(({ checks, entry }) => mistakesIn(work, checks, entry)));
  const isAllRight = answered.length > 0 && answered.every(({ share }) => share === 1);
  const rough = isAllRight ? undefined : firstSlipInRoughWork(work);
  return {
    questions,
    fields: answered.flatMap(({ checks }) => checks).filter(({ given, isRight }) => given !== undefined || !isRight),
    branches: answered.some(({ entry }) => entry === "leaf-set") ? work.branches.wrong : null,
    first,
    rough: rough && !(first?.step <= rough.step) ? rough : undefined,
  };
}
