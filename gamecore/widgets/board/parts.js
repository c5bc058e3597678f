// What stands beside the board, in play and in replay alike.
import { h } from "../static/dom.js";

/** A side's token, which Python drew. */
export function showToken(element, art) {
  element.innerHTML = `<svg viewBox="0 0 100 100" aria-hidden="true">${art}</svg>`;
}

/** The bar that fills with the first player's advantage. */
export class EvaluationBar {
  constructor() {
    this.fill = h("div", { class: "gc-fill" });
    this.number = h("span");
    const meter = { role: "meter", "aria-label": "Evaluation", "aria-valuemin": 0, "aria-valuemax": 1 };
    this.element = h("div", { class: "gc-bar", ...meter }, this.fill, this.number);
  }

  show(score, colours, flipped) {
    this.element.hidden = !score;
    if (!score) return;
    this.element.classList.toggle("gc-flipped", flipped);
    this.element.title = `Evaluation for the first player: ${score.text}`;
    this.element.setAttribute("aria-valuenow", score.share);
    this.element.setAttribute("aria-valuetext", score.text);
    [this.fill.style.background, this.element.style.background] = colours;
    this.fill.style.height = `${score.share * 100}%`;
    this.number.textContent = score.text;
  }
}

/** The moves in two columns, one for each side. Turns need not alternate. */
export class MoveList {
  constructor(onPick) {
    this.onPick = onPick;
    this.element = h("div", { class: "gc-moves", role: "group", "aria-label": "Moves played" });
    this.items = [];
  }

  /** Each move is `[side, text]`, where the first player's side is 0. */
  show(moves) {
    const rows = [];
    let lastSide = 1;
    this.items = moves.map(([side, text], index) => {
      if (side <= lastSide) rows.push(h("div", {}, h("span", { class: "gc-muted" }, `${rows.length + 1}.`)));
      lastSide = side;
      const picks = this.onPick ? { onclick: () => this.onPick(index + 1), tabindex: -1 } : {};
      const attributes = { class: "gc-ply", style: `grid-column: ${side + 2}`, title: text, ...picks };
      return rows.at(-1).appendChild(h(this.onPick ? "button" : "span", attributes, text));
    });
    this.element.replaceChildren(...rows);
  }

  /** Point at the move that led to a ply, scrolling only the list. */
  point(ply) {
    this.items.forEach((item, index) => item.classList.toggle("gc-current", index === ply - 1));
    this.element.scrollTop = (this.items[ply - 1]?.offsetTop ?? 0) - this.element.clientHeight / 2;
  }
}
