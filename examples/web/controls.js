// Passes the keys and the mouse to a game.

function connectKeys(canvas, session) {
  // By place on the keyboard, since Shift can change a key's name while it is down.
  const held = new Map();
  const release = (code) => {
    if (held.has(code)) session.key(held.get(code), false);
    held.delete(code);
  };
  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Escape") canvas.blur();
    if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Tab")) return;
    const name = held.get(event.code) ?? event.key.toLowerCase();
    if (!session.key(name, true)) return;
    held.set(event.code, name);
    event.preventDefault();
  });
  canvas.addEventListener("keyup", (event) => release(event.code));
  canvas.addEventListener("blur", () => [...held.keys()].forEach(release));
}

function connectMouse(canvas, session) {
  const held = new Set();
  const point = (event) => {
    const box = canvas.getBoundingClientRect();
    const scale = canvas.width / box.width;
    session.point(Math.floor((event.clientX - box.left) * scale), Math.floor((event.clientY - box.top) * scale));
  };
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault(); // or the middle button would scroll
    canvas.focus();
    held.add(event.button);
    point(event);
    session.button(event.button, true, event.detail);
  });
  // A drag may leave the canvas.
  addEventListener("mousemove", (event) => {
    if (event.target === canvas || held.size > 0) point(event);
  });
  addEventListener("mouseup", (event) => {
    if (held.delete(event.button)) session.button(event.button, false, event.detail);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

export function connectControls(canvas, session) {
  connectKeys(canvas, session);
  connectMouse(canvas, session);
}
