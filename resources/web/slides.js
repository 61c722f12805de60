import { Player } from "./player.js";

const player = new Player(document.querySelector("main"));
document.addEventListener("keydown", (event) => player.pressed(event));
