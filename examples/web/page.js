// Starts the page's game, and shows its frames.
import { connectControls } from "./controls.js";
import { connectPictures } from "./pictures.js";

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d", { alpha: false });
const status = document.querySelector("#status");

function say(text) {
  document.querySelector("#message").textContent = text;
}

function listControls(session) {
  for (const control of [...session.controls().split("   "), "Esc: give the keys back to the page"]) {
    document.querySelector("#controls").appendChild(document.createElement("li")).textContent = control;
  }
}

function play(session, milliseconds) {
  if (session.advance(milliseconds)) {
    const { buffer, byteOffset, byteLength } = session.frame();
    context.putImageData(new ImageData(new Uint8ClampedArray(buffer, byteOffset, byteLength), canvas.width), 0, 0);
    status.textContent = session.status();
  }
  requestAnimationFrame((now) => play(session, now));
}

addEventListener("error", (event) => say(`The game has stopped: ${event.message}`));

const program = await loadProgram({ print() {} }); // what a game prints is on its canvas too
const session = new program.Session();
say("");
document.querySelector("#kernel").textContent = `pixhit runs on its ${session.kernel()} kernel.`;
listControls(session);
connectControls(canvas, session);
connectPictures(program.FS, session, (outcome) => {
  say(outcome);
  canvas.focus();
});
canvas.focus();
requestAnimationFrame((now) => play(session, now));
