// Fits each slide to the screen, and keeps the step in the address so that a reload comes back to it.

import { Player } from "./player.js";

const WORTH_MOVING_THE_WORDS = 1.12; // times as large a tree
const SMALLEST_WORDS = 12; // pixels
const main = document.querySelector("main");
const words = main.querySelector(".steps");
const player = new Player(main);

function treeWidth(isBeside) {
  main.classList.toggle("beside", isBeside);
  const { width, height } = main.querySelector(".for-wide .frame").getBoundingClientRect();
  const shape = main.querySelector(".for-wide svg").viewBox.baseVal;
  return Math.min(width, (height * shape.width) / shape.height);
}

function placeTheWords() {
  main.classList.toggle("beside", treeWidth(true) > WORTH_MOVING_THE_WORDS * treeWidth(false));
}

function fitTheWords() {
  words.style.fontSize = "";
  let size = Number.parseFloat(getComputedStyle(words).fontSize);
  while (words.scrollHeight > words.clientHeight + 1 && size > SMALLEST_WORDS) {
    size = Math.max(0.96 * size, SMALLEST_WORDS);
    words.style.fontSize = `${size}px`;
  }
}

function followTheAddress() {
  const rank = player.steps.findIndex((step) => `#${step.dataset.step}` === location.hash);
  player.show(Math.max(rank, 0));
}

main.addEventListener("step", ({ detail }) => {
  fitTheWords();
  if (location.hash !== `#${detail}` && (location.hash || detail !== "0")) history.replaceState(null, "", `#${detail}`);
});
addEventListener("hashchange", followTheAddress);
addEventListener("resize", () => {
  placeTheWords();
  fitTheWords();
});
document.addEventListener("keydown", (event) => player.pressed(event));
placeTheWords();
followTheAddress();
