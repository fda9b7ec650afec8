// A button that picks a file, and sends each piece of it that upload.py asks for.
export default {
  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    const button = document.createElement("button");
    button.className = "jupyter-widgets jupyter-button widget-button mod-primary";
    button.style.width = "auto";
    button.textContent = model.get("label");
    button.onclick = () => input.click();
    el.append(button, input);

    let file, id;
    input.onchange = () => {
      if (!input.files.length) return;
      [file, id] = [input.files[0], Math.random()];
      input.value = ""; // so that the same file can be picked again
      model.send({ id, name: file.name, size: file.size });
    };
    model.on("msg:custom", async (wanted) => {
      if (wanted.id !== id) return;
      try {
        const piece = await file.slice(wanted.start, wanted.end).arrayBuffer();
        model.send({ id: wanted.id }, undefined, [piece]);
      } catch {
        model.send({ id: wanted.id });
      }
    });
  },
};
