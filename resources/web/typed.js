// Reads answers as people type them, into the one spelling that the keys have. Null is for what cannot be read.
// It follows abgui/exercises/marking/typed_answers.py and rule.py, and a test holds them together.

export const LEFT_OUT = "-"; // for a node that is never visited
const LONGEST = 200;
const MOST_DIGITS = 100;
const SIGNS = { "=>": ">=", "≥": ">=", "⩾": ">=", "=<": "<=", "≤": "<=", "⩽": "<=" };
const TURNED = { ">=": "<=", "<=": ">=", "<": ">", ">": "<", "=": "=" };
const WITH_ITS_DECIMAL =
  /(-?\d+ ?\/ ?\d+) ?(?:\((?:[≈~=]|about|environ)? ?(-?\d+(?:[.,]\d+)?)\)|[≈~=] ?(-?\d+(?:[.,]\d+)?))/g;

// In lower case, with plain signs. ≈ is an equals sign after a name, and says nothing elsewhere.
function tidy(text) {
  if (text.length > LONGEST) return "";
  return text
    .toLowerCase()
    .replace(/[−–—‑‒]/g, "-")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/=>|=<|[≥⩾≤⩽]/g, (sign) => SIGNS[sign])
    .replace(WITH_ITS_DECIMAL, withoutItsDecimal)
    .replace(/(^|[<>=]) ?[≈~]+/g, "$1")
    .replace(/[≈~]/g, "=")
    .trim();
}

// As abgui writes an average: 23/3 (about 7.67).
function withoutItsDecimal(whole, fraction, inBrackets, afterASign) {
  const [exact, near] = [numberIn(fraction), numberIn(inBrackets ?? afterASign)];
  return exact && near && (near === exact || isRounding(near, exact)) ? fraction : whole;
}

function lowestTerms(numerator, denominator) {
  let [common, rest] = [numerator < 0n ? -numerator : numerator, denominator];
  while (rest) [common, rest] = [rest, common % rest];
  return denominator === common ? `${numerator / common}` : `${numerator / common}/${denominator / common}`;
}

// 3, -2,5, 7/2, 1e3 or inf.
function numberIn(text) {
  const [, sign, digits] = text.trim().match(/^([+-]?) ?(.*)$/);
  const minus = sign === "-" ? "-" : "";
  if (/^(∞|inf|infini|infinity|oo)$/.test(digits)) return `${minus}inf`;
  const fraction = digits.match(/^(\d+) ?\/ ?(\d*[1-9]\d*)$/);
  if (fraction) return lowestTerms(BigInt(minus + fraction[1]), BigInt(fraction[2]));
  const decimal = digits.match(/^(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:e([+-]?\d+))?$/);
  if (!decimal) return null;
  const [, whole, decimals = "", exponent = "0"] = decimal;
  if (Math.abs(Number(exponent)) > MOST_DIGITS) return null;
  const shift = BigInt(Number(exponent) - decimals.length);
  const written = BigInt(minus + whole + decimals);
  return shift < 0n ? lowestTerms(written, 10n ** -shift) : `${written * 10n ** shift}`;
}

// Whether it is the exact value to two decimals or more. A half goes away from zero.
function isRounding(given, exact) {
  if (!/^-?\d+(\/\d+)?$/.test(given) || !/^-?\d+\/\d+$/.test(exact)) return false;
  const [, ownDenominator = 1n] = given.split("/").map(BigInt);
  const [numerator, denominator] = exact.split("/").map(BigInt);
  for (let unit = 100n; unit <= 10n ** 20n; unit *= 10n) {
    if (unit % ownDenominator === 0n) {
      const half = numerator < 0n ? -denominator : denominator;
      return lowestTerms((2n * numerator * unit + half) / (2n * denominator), unit) === given;
    }
  }
  return false;
}

// Both are in the keys' spelling.
export function isAsGood(given, right, mayBeRounded) {
  const [ours, theirs] = [given, right].map((answer) => answer.split(/([ |<>=]+)/));
  const isSame = (part, at) => part === theirs[at] || (mayBeRounded && isRounding(part, theirs[at]));
  return ours.length === theirs.length && ours.every(isSame);
}

// 3, >= 5, >=2 <=4 or 2 < x <= 4. What stands before the name is turned round.
function withSigns(text, isItsName) {
  const parts = text.split(/([<>]=?|=)/).map((part) => part.trim());
  const [terms, signs] = [0, 1].map((odd) => parts.filter((_, at) => at % 2 === odd));
  const numbers = terms.map(numberIn).filter(Boolean);
  if (signs.length === 0) return numbers.length ? [{ sign: "", number: numbers[0] }] : null;
  if (numbers.length !== signs.length) return null;
  const named = terms.map(numberIn).indexOf(null);
  if (!(isItsName(terms[named]) || (named === 0 && terms[0] === ""))) return null;
  return signs.map((sign, at) => ({ sign: at < named ? TURNED[sign] : sign, number: numbers[at] }));
}

// ]2 ; 4], x ∈ [2,5 ; +inf[ or (-inf, 3].
function inBrackets(text, isItsName) {
  const found = text.match(/^(?:(\p{L}[\p{L}\d_]*?) ?(?:∈|in|dans) ?)?([[\](])(.+)([[\])])$/u);
  if (!found || (found[1] && !isItsName(found[1]))) return null;
  const [, , opening, inside, closing] = found;
  const ends = [";", ", ", ","]
    .map((mark) => inside.split(mark))
    .find((parts) => parts.length === 2)
    ?.map(numberIn);
  if (!ends || ends.includes(null)) return null;
  return [
    { sign: opening === "[" ? ">=" : ">", number: ends[0] },
    { sign: closing === "]" ? "<=" : "<", number: ends[1] },
  ];
}

// All that is said of one thing.
function conditionsIn(text, isItsName) {
  const said = text.split(/ and | et /).map((part) => inBrackets(part, isItsName) ?? withSigns(part, isItsName));
  return said.includes(null) ? null : said.flat();
}

// A name may stand before an answer, unless it is one of `others`.
function saidIn(text, others = []) {
  return conditionsIn(tidy(text), (name) => /^\p{L}/u.test(name) && !others.includes(name));
}

function spelt(conditions) {
  return conditions.map(({ sign, number }) => sign + number).join(" ");
}

// One number, which may be named, as in A = 3,5. `bound` is another sign that it may have.
function readNumber(text, others, bound = "=") {
  const conditions = saidIn(text, others);
  return conditions?.length === 1 && ["", "=", bound].includes(conditions[0].sign) ? conditions[0].number : null;
}

// A node's value or bounds, the lower first. The search never finds a strict one, so < is sent back.
function readClaim(text, others) {
  const conditions = saidIn(text, others)?.filter(({ sign, number }) => ![">-inf", "<inf"].includes(sign + number));
  if (!conditions?.length || conditions.some(({ sign }) => ["<", ">"].includes(sign))) return null;
  return spelt(conditions.sort((one, other) => (other.sign === ">=") - (one.sign === ">=")));
}

// A value stands for both ends.
function readInterval(text) {
  const conditions = conditionsIn(text, (name) => name === "x");
  if (!conditions) return null;
  const [lows, highs] = ["<", ">"].map((other) => conditions.filter(({ sign }) => !sign.startsWith(other)));
  if (lows.length > 1 || highs.length > 1) return null;
  const low = lows.filter(({ number }) => number !== "-inf");
  const high = highs.filter(({ number }) => number !== "inf");
  const ends = [
    ...low.map(({ sign, number }) => ({ sign: sign === ">" ? ">" : ">=", number })),
    ...high.map(({ sign, number }) => ({ sign: sign === "<" ? "<" : "<=", number })),
  ];
  const [numerator, denominator = 1] = (low[0]?.number ?? "-inf").replace("inf", "Infinity").split("/");
  return { start: numerator / denominator, text: spelt(ends) || "all" };
}

// The values of x: all, none, or intervals from the lowest.
function readIntervals(text) {
  const typed = tidy(text);
  if (/^(all|any|always|tout|tous|toutes?|toujours|r|ℝ)( x)?$/.test(typed)) return "all";
  if (/^(none|no|never|aucune?|jamais|∅)( x)?$/.test(typed)) return "none";
  const intervals = typed.split(/ ?(?:or|ou|∪|u) ?/).map(readInterval);
  if (intervals.includes(null)) return null;
  intervals.sort((one, other) => (one.start > other.start) - (one.start < other.start));
  return intervals.map(({ text }) => text).join("|");
}

// 1 2 3 or A = (1, 2, 3). Their number tells a comma between two from a decimal one.
function readPayoffs(text, others, count) {
  const [, name = "", numbers] = tidy(text).match(/^(?:(\p{L}[^<>=]*)?=)?(.*)$/u);
  const inside = numbers.trim().replace(/^\(?\[?|\]?\)?$/g, "");
  const spaced = inside.replace(/(^|[ ;,])([+-]) /g, "$1$2").replaceAll(";", " ");
  let words = spaced.split(" ").map((word) => word.replace(/,+$/, ""));
  if (words.filter(Boolean).length !== count && !inside.includes(";")) words = spaced.split(/[ ,]/);
  const payoffs = words.filter(Boolean).map(numberIn);
  return payoffs.length !== count || payoffs.includes(null) || others.includes(name.trim()) ? null : payoffs.join(" ");
}

function orADash(read) {
  return (text, others) => (/^[-–—−]$/.test(text.trim()) ? LEFT_OUT : read(text, others));
}

// α may also be written with ≥, and β with ≤.
export const READERS = {
  number: readNumber,
  claim: orADash(readClaim),
  max: orADash((text, others) => readNumber(text, others, ">=")),
  min: orADash((text, others) => readNumber(text, others, "<=")),
  intervals: readIntervals,
};
for (const count of [2, 3, 4, 5, 6]) {
  READERS[`payoffs${count}`] = (text, others = []) => readPayoffs(text, others, count);
}
