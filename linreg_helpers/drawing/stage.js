// Draws the frames that running.py sends, and tells it where the pointer is. It decides nothing.

const TICK = 90; // milliseconds between the steps of a replay
const AT_ONCE = 3; // with only one, TCP holds back each of Jupyter's replies for 40 ms

// `root` holds backdrop.py's HTML. `send(kind, name, value)` must lead to one call of `draw`.
export function stage(root, send) {
  const layers = [...root.querySelectorAll(".lab-marks")];
  const drawn = [];
  let underWay = 0, queue = [], timer;

  // A few events are under way at a time, and only the newest position waits, so a drag never lags.
  const flush = () => {
    for (; queue.length && underWay < AT_ONCE; underWay++) send(...queue.shift());
  };
  const post = (...event) => {
    if (queue.at(-1)?.[0] === "drag" && event[0] === "drag") queue.pop();
    queue.push(event);
    flush();
  };

  layers.forEach((layer, panel) => {
    if (!layer.matches(".lab-grab")) return;
    const at = (event) => {
      const box = layer.getBoundingClientRect();
      return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    };
    layer.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      layer.setPointerCapture(event.pointerId);
      post("grab", panel, at(event));
    });
    layer.addEventListener("pointermove", (event) => {
      if (layer.hasPointerCapture(event.pointerId) && event.isPrimary) post("drag", panel, at(event));
    });
  });

  const say = (selector, text) => {
    const element = root.querySelector(selector);
    if (element.textContent !== text) element.textContent = text;
  };
  return {
    draw(frame) {
      frame.marks.forEach((marks, panel) => {
        if (marks !== drawn[panel]) layers[panel].innerHTML = drawn[panel] = marks;
      });
      say(".lab-sentence", frame.sentence);
      say(".lab-refusal", frame.refusal);
      clearTimeout(timer);
      if (frame.playing) timer = setTimeout(() => post("tick", "", frame.count), TICK);
      underWay = Math.max(0, underWay - 1);
      flush();
    },
    stop: () => clearTimeout(timer),
  };
}

// In a notebook, anywidget calls this, and the controls above the stage are ipywidgets.
export default {
  render({ model, el }) {
    el.innerHTML = model.get("html");
    const { draw, stop } = stage(el, (...event) => model.send(event));
    // ipywidgets gives a slider's handle no name, and its value is only the number of a notch.
    const describe = () => {
      const sliders = Object.values(model.get("frame").sliders);
      el.closest(".lab-live")?.querySelectorAll(".lab-slider").forEach((row, place) => {
        const box = row.querySelector("input"), handle = row.querySelector(".noUi-handle");
        if (!box || !handle) return;
        for (const part of [box, handle]) part.ariaLabel = row.querySelector("label").textContent;
        handle.ariaValueText = sliders[place][1];
      });
    };
    // A frame names each control that has to follow it, which saves a message for each.
    const follow = async ([id, value]) => (await model.widget_manager.get_model(id)).set_state({ value });
    const update = () => {
      const frame = model.get("frame");
      draw(frame);
      Promise.all(Object.entries(frame.moved ?? {}).map(follow)).then(describe);
    };
    const entered = ({ target }) => {
      if (!el.closest(".lab-live")?.contains(target)) return;
      describe();
      if (target.type === "text") target.select(); // so that typing replaces the number
    };
    model.on("change:frame", update);
    const removed = new AbortController();
    for (const kind of ["focusin", "click"]) document.addEventListener(kind, entered, removed);
    update();
    return () => (stop(), removed.abort());
  },
};
