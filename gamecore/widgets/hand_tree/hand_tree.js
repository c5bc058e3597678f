// A tree to do by hand. Python draws it; this file lays boxes and clickable branches over it.
import { frame, h, watch } from "../static/dom.js";

const ZOOM = 1.35, LEAST_ZOOM = 0.85;

function svgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function render({ model, el }) {
  const { width, height, boxes, branches } = model.get("_places");

  function save(trait, value) {
    model.set(trait, value);
    model.save_changes();
  }

  const overlay = svgElement("svg", { viewBox: `0 0 ${width} ${height}` });
  const switches = branches.map(({ key, label, line: [x1, y1, x2, y2], leaf }) => {
    function toggle() {
      const cuts = model.get("_cuts");
      save("_cuts", cuts.includes(key) ? cuts.filter((cut) => cut !== key) : [...cuts, key]);
    }
    // Siblings meet at the parent, so only the lower part of a branch takes clicks.
    const lower = { x1: x1 + (x2 - x1) * 0.3, y1: y1 + (y2 - y1) * 0.3, x2, y2 };
    const element = svgElement(
      "g", { role: "checkbox", tabindex: 0, "aria-label": label, "data-branch": key },
      svgElement("line", lower),
      leaf ? svgElement("rect", { x: x2 - 15, y: y2, width: 30, height: 30 }) : "",
    );
    element.addEventListener("click", toggle);
    element.addEventListener("keydown", (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      toggle();
    });
    return element;
  });
  const inputs = boxes.map(({ name, kind, x, y }) => {
    const input = h("input", {
      name, "aria-label": `Value of ${name}`, autocomplete: "off", maxlength: 20,
      oninput: () => save("_typed", { ...model.get("_typed"), [name]: input.value }),
    });
    const place = { x: x - 17, y: y + (kind === "MAX" ? 15 : 3), width: 34, height: 20 };
    overlay.append(svgElement("foreignObject", place, input));
    return input;
  });
  overlay.append(...switches);

  const picture = h("div");
  const status = h("div", { class: "gc-muted", role: "status" });
  const literal = h("code");
  const copy = h("button", {
    class: "gc-primary",
    async onclick() {
      getSelection().selectAllChildren(literal);
      try {
        await navigator.clipboard.writeText(literal.textContent);
        copy.textContent = "Copied";
      } catch {
        copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C"; // plain http
      }
    },
  });
  const clear = h("button", {
    onclick() {
      model.set("_typed", {});
      save("_cuts", []);
    },
  }, "Clear");
  const size = `max-width: ${width * ZOOM}px; min-width: ${width * LEAST_ZOOM}px`;
  el.append(frame(
    "gc-hand",
    h("div", {}, "Type each node's value: △ is MAX and ▽ is MIN.",
      branches.length > 0 && " Click a branch to prune it, and again to bring it back."),
    h("div", { class: "gc-canvas" }, h("div", { class: "gc-sheet", style: size }, picture, overlay)),
    status,
    h("div", { class: "gc-row" }, literal, copy, clear),
  ));

  const stops = [
    watch(model, "_typed", (typed) => {
      for (const input of inputs) {
        if (input !== document.activeElement) input.value = typed[input.name] ?? "";
      }
    }),
    watch(model, "_cuts", (cuts) => {
      for (const one of switches) one.setAttribute("aria-checked", cuts.includes(one.dataset.branch));
    }),
    watch(model, "_view", (view) => {
      picture.innerHTML = view.svg; // Python has escaped all the text in it
      for (const input of inputs) {
        input.disabled = !view.open.includes(input.name);
        input.setAttribute("aria-invalid", view.wrong.includes(input.name));
      }
      status.textContent = view.status;
      literal.textContent = view.literal;
      copy.textContent = "Copy";
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

export default { render };
