// The hand-in page. It knows no answer: it only shows a student's variant, and saves what they write as a file.

import { keep, recall, whenKeptInAnotherTab } from "./storage.js";
import { offerSymbols } from "./symbols.js";
import { paragraph, say } from "./words.js";
import { packedIn, showMarkup, unpacked, Work } from "./work.js";

const FACTS = JSON.parse(document.querySelector("main").dataset.facts);
const signIn = document.getElementById("sign-in");
const identifierField = document.getElementById("identifier");
const paper = document.getElementById("paper");
const outcome = paper.querySelector(".result");
let student = null; // their identifier, their variant from 0, and their work on each exercise

// These three follow on_one_line, same_student and variant_for in Python, and a test holds them together.
function onOneLine(text) {
  return text
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/gu, " ")
    .replace(/\s+/g, " ")
    .trim();
}

function sameStudent(identifier) {
  return onOneLine(identifier).toLowerCase().normalize("NFC");
}

function variantFor(identifier) {
  let number = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(`${sameStudent(identifier)} ${FACTS.header.sheet}`)) {
    number = Math.imul(number ^ byte, 0x01000193) >>> 0;
  }
  return Math.floor((number * FACTS.variants) / 2 ** 32);
}

function keptAs(identifier, number) {
  return `hand-in ${FACTS.header.sheet} ${number} ${sameStudent(identifier)}`;
}

async function begin(identifier) {
  const variant = variantFor(identifier);
  const exercises = [];
  for (const [number, element] of [...paper.querySelectorAll(".exercise")].entries()) {
    const packed = packedIn(element);
    const { markup, searches } = await unpacked(packed[packed.length > 1 ? variant : 0]);
    showMarkup(element, markup, [".body"]);
    for (const field of element.querySelectorAll("[type=text], textarea")) field.maxLength = FACTS.longest;
    const forms = element.querySelectorAll("form");
    const edited = () => {
      keep(keptAs(identifier, number), Object.assign({}, ...exercises[number].map((work) => work.answers)));
      if (!outcome.hidden) tell([paragraph(say(outcome.dataset.isSaved ? "changed" : "notSaved"), "warning")]);
    };
    exercises.push(searches.map((search, at) => new Work(forms[at], search, {}, edited)));
  }
  student = { identifier, variant, exercises };
  restore();
  const names = FACTS.variants > 1 ? [identifier, say("variant", { number: variant + 1 })] : [identifier];
  document.getElementById("student").textContent = names.join(" · ");
  showPaper(true);
}

function restore() {
  for (const [number, works] of student?.exercises.entries() ?? []) {
    for (const work of works) work.answers = recall(keptAs(student.identifier, number)) ?? {};
  }
}

// The identifier lasts only as long as the tab, so that on a shared computer the next student starts afresh.
function showPaper(isShown) {
  paper.hidden = !isShown;
  signIn.hidden = isShown;
  outcome.hidden = true;
  delete outcome.dataset.isSaved;
  history.replaceState(isShown ? { identifier: student.identifier } : null, "");
}

function tell(lines) {
  outcome.replaceChildren(...lines);
  outcome.hidden = false;
}

// What is typed in each box, or the ranks from 1 of what is picked. Undefined if the question is untouched.
function answerTo(work, { fields, isPicked }) {
  if (isPicked) {
    const ranks = work.read(fields[0]);
    return ranks?.match(/\d+/g)?.map((rank) => Number(rank) + 1) ?? (ranks === undefined ? undefined : []);
  }
  const texts = fields.map((name) => work.form.elements[name].value.trim());
  return texts.some(Boolean) ? texts : undefined;
}

function save() {
  const answers = {};
  const unanswered = [];
  for (const [number, works] of student.exercises.entries()) {
    for (const work of works) {
      const complaint = work.complainOfUnreadable(work.search.questions.flatMap(({ fields }) => fields));
      if (complaint) return tell([paragraph(complaint, "wrong"), paragraph(say("notSaved"))]);
      for (const question of work.search.questions) {
        const label = `${number + 1}${question.letter}`;
        answers[label] = answerTo(work, question);
        if (!answers[label]) unanswered.push(label);
      }
    }
  }
  const file = { ...FACTS.header, student: student.identifier, variant: student.variant + 1, answers };
  const name = `${say("fileName")}-${student.identifier.replace(/[^\p{L}\p{N}-]+/gu, "_").slice(0, 60)}.json`;
  const href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  const gaps = unanswered.length
    ? [paragraph(say("unanswered", { text: unanswered.sort().join(", ") }), "warning")]
    : [];
  tell([paragraph(say("saved", { text: name }), "right"), ...gaps]);
  outcome.dataset.isSaved = "yes";
  outcome.scrollIntoView({ block: "end" });
}

if (window.DecompressionStream) {
  signIn.addEventListener("submit", (event) => {
    event.preventDefault();
    if (onOneLine(identifierField.value)) begin(onOneLine(identifierField.value));
  });
  document.getElementById("change").addEventListener("click", () => {
    showPaper(false);
    identifierField.value = student.identifier;
    identifierField.select();
  });
  document.getElementById("save").addEventListener("click", save);
  whenKeptInAnotherTab(restore);
  if (history.state?.identifier) begin(history.state.identifier);
  if (window.matchMedia("(pointer: coarse)").matches) offerSymbols(document.querySelector(".symbols"));
} else {
  document.getElementById("too-old").hidden = false;
}
