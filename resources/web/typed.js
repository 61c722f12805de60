// Reads answers as people type them, into the one spelling that the keys have. Null is for what cannot be read.

const LONGEST = 200;
const SIGNS = {
  ">=": ">=",
  "=>": ">=",
  "≥": ">=",
  "⩾": ">=",
  "<=": "<=",
  "=<": "<=",
  "≤": "<=",
  "⩽": "<=",
  "<": "<",
  ">": ">",
  "=": "=",
};
const TURNED = { ">=": "<=", "<=": ">=", "<": ">", ">": "<", "=": "=" };

function tidy(text) {
  return text
    .toLowerCase()
    .replace(/[−–—‑‒]/g, "-")
    .replace(/\s+/g, " ")
    .trim();
}

function lowestTerms(numerator, denominator) {
  let [common, rest] = [numerator < 0n ? -numerator : numerator, denominator];
  while (rest) [common, rest] = [rest, common % rest];
  return denominator === common ? `${numerator / common}` : `${numerator / common}/${denominator / common}`;
}

// 3, -2,5, 7/2, 1e3 or inf. An estimate may be written as it is drawn, with ≈.
function readNumber(text) {
  const [, sign, digits] = tidy(text).match(/^[~≈]* ?([+-]?) ?(.*)$/);
  const minus = sign === "-" ? "-" : "";
  if (/^(∞|inf|infini|infinity|oo)$/.test(digits)) return `${minus}inf`;
  if (digits.length > LONGEST) return null;
  const fraction = digits.match(/^(\d+) ?\/ ?(\d*[1-9]\d*)$/);
  if (fraction) return lowestTerms(BigInt(minus + fraction[1]), BigInt(fraction[2]));
  const decimal = digits.match(/^(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:e([+-]?\d{1,3}))?$/);
  if (!decimal) return null;
  const [, whole, decimals = "", exponent = "0"] = decimal;
  const shift = BigInt(Number(exponent) - decimals.length);
  const written = BigInt(minus + whole + decimals);
  return shift < 0n ? lowestTerms(written, 10n ** -shift) : `${written * 10n ** shift}`;
}

// What is said of one thing, which may go unnamed: ">= 5", "C <= 2", "2 < x <= 4", "≥2 ≤4" or a bare "3".
function readRelations(text, isItsName) {
  const parts = text.split(/(>=|<=|=>|=<|[≥≤⩾⩽<>=])/).map((part) => part.trim());
  const named = parts.findIndex((part, at) => at % 2 === 0 && readNumber(part) === null);
  if (parts.length === 1) return named === -1 ? [{ sign: "", number: readNumber(text) }] : null;
  if (named === -1 || !((named === 0 && parts[0] === "") || isItsName(parts[named]))) return null;
  const relations = [];
  for (let at = 0; at < parts.length; at += 2) {
    if (at < named) relations.push({ sign: TURNED[SIGNS[parts[at + 1]]], number: readNumber(parts[at]) });
    if (at > named) relations.push({ sign: SIGNS[parts[at - 1]], number: readNumber(parts[at]) });
  }
  return relations.every(({ number }) => number !== null) ? relations : null;
}

function spelt(relations) {
  return relations
    .map(({ sign, number }) => sign + number)
    .sort()
    .join(" ");
}

// A node's value or bounds. The search never finds a strict one, so < is sent back rather than marked.
function readClaim(text) {
  const relations = readRelations(tidy(text), (name) => /^\p{L}[\p{L}\d]*$/u.test(name));
  return !relations || relations.some(({ sign }) => ["<", ">"].includes(sign)) ? null : spelt(relations);
}

// ]2 ; 4], [2,5 ; +inf[ or (-inf, 3].
function readBrackets(text) {
  const found = text.match(/^(?:x ?(?:∈|in|dans) ?)?([[\](])(.+)([[\])])$/);
  if (!found) return null;
  const [, opening, inside, closing] = found;
  const ends = [";", ", ", ","]
    .map((mark) => inside.split(mark))
    .find((parts) => parts.length === 2)
    ?.map(readNumber);
  if (!ends || ends.includes(null)) return null;
  return [
    { sign: opening === "[" ? ">=" : ">", number: ends[0] },
    { sign: closing === "]" ? "<=" : "<", number: ends[1] },
  ];
}

function readInterval(text) {
  const conditions = text
    .split(/ (?:and|et) /)
    .map((part) => readBrackets(part) ?? readRelations(part, (name) => name === "x"));
  if (conditions.includes(null)) return null;
  const limits = conditions.flat().filter(({ sign, number }) => !["<inf", ">-inf"].includes(sign.charAt(0) + number));
  return spelt(limits.map(({ sign, number }) => ({ sign: sign || "=", number }))) || "all";
}

// The values of x: one or more intervals, all, or none.
function readIntervals(text) {
  const typed = tidy(text);
  if (/^(all|any|always|tout|tous|toutes?|toujours|r|ℝ)( x)?$/.test(typed)) return "all";
  if (/^(none|no|never|aucune?|jamais|∅)( x)?$/.test(typed)) return "none";
  const intervals = typed.split(/ ?(?:or|ou|∪|u) ?/).map(readInterval);
  return intervals.includes(null) ? null : intervals.sort().join("|");
}

export const READERS = { number: readNumber, claim: readClaim, intervals: readIntervals };
