import { Exercise } from "./exercise.js";
import { offerSymbols } from "./symbols.js";
import { say } from "./words.js";

const exercises = [...document.querySelectorAll(".exercise")].map((element) => new Exercise(element, showTotal));

function showTotal() {
  const total = document.getElementById("total");
  const added = (key) => exercises.reduce((points, exercise) => points + (exercise[key] ?? 0), 0);
  total.hidden = exercises.length < 2 || !added("outOf") || exercises.every(({ earned }) => typeof earned !== "number");
  total.textContent = say("total", { earned: added("earned"), out_of: added("outOf") });
}

if (window.DecompressionStream) {
  for (const exercise of exercises) exercise.start();
  if (window.matchMedia("(pointer: coarse)").matches) offerSymbols(document.querySelector(".symbols"));
} else {
  document.getElementById("too-old").hidden = false;
}
