// Passes a visitor's picture to a game, as a file in the program's own memory.

const mostMegabytes = 32;

// Returns a line that says what came of it.
async function open(files, session, file) {
  if (document.querySelector("#picture").hidden) return `${file.name}: only platformer and artillery take a picture`;
  if (!file.type.startsWith("image/")) return `${file.name}: not a picture; choose a PNG`;
  if (file.size > mostMegabytes * 2 ** 20) return `${file.name}: the file is above the limit of ${mostMegabytes} MB`;
  let bytes;
  try {
    bytes = new Uint8Array(await file.arrayBuffer());
  } catch {
    return `${file.name}: the file cannot be read`;
  }
  files.chdir("/tmp"); // it is empty, so any name is free
  files.writeFile(file.name, bytes);
  const outcome = session.open(file.name);
  files.unlink(file.name);
  return outcome;
}

export function connectPictures(files, session, report) {
  const take = async (file) => file && report(await open(files, session, file));
  const chooser = document.querySelector("#picture input");
  chooser.disabled = false;
  chooser.addEventListener("change", async () => {
    await take(chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again, after an edit
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}
