// Adds sorting, copying and stepping to a page that can be read without them.
// It knows no problem: a figure says in its attributes what moves, and how.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function announce(text) {
  document.getElementById("announcer").textContent = text;
}

function makeSortable(table) {
  const collator = new Intl.Collator(undefined, { numeric: true });
  const headings = all("thead th", table);
  // Sorting always starts from this order, so that ties keep it.
  const rows = all("tbody tr", table);
  const compare = (a, b) =>
    "key" in a.dataset ? a.dataset.key - b.dataset.key : collator.compare(a.textContent, b.textContent);

  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.type = "button";
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const order = heading.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending";
      const sign = order === "ascending" ? 1 : -1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", order);
      table.tBodies[0].append(...[...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
      announce(`Sorted by ${button.textContent}, ${order}`);
    });
  });
}

// The clipboard API is missing on a page served over plain HTTP, so the older command is the fallback.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const supply = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
  }
}

function makeCopier(button) {
  const source = document.getElementById(button.dataset.from) ?? button.closest(".block").querySelector("pre");
  button.hidden = false;
  button.addEventListener("click", async () => {
    const text = "exact" in source.dataset ? JSON.parse(`"${source.dataset.exact}"`) : source.textContent;
    button.textContent = (await copy(text)) ? "Copied" : "Not copied";
    announce(button.textContent);
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}

// Moves a track to `taken` steps after the first, and says where its front is.
function advance(track, taken, cell) {
  const cells = track.querySelector(".whole").getAttribute("points").split(" ");
  const length = Number(track.dataset.length ?? 0);
  const end = Math.min((length || 1) + taken, cells.length);
  const front = cells[end - 1].split(",", 2);
  const covered = [...cells.slice(length && end - length, end - 1), front.join()];
  track.querySelector(".covered").setAttribute("points", covered.join(" "));
  const [column, row] = front.map((units) => Math.round(units / cell));
  return `${track.dataset.name} at (${row},${column})`;
}

function makeStepper(controls) {
  const figure = controls.closest("figure");
  const slider = controls.querySelector("input");
  const show = () => {
    const step = slider.valueAsNumber;
    const fronts = all(".track", figure).map((track) => advance(track, step - slider.min, figure.dataset.cell));
    const remarks = all(".remark", figure).filter(
      (remark) => !remark.classList.toggle("off", step < remark.dataset.first || step > remark.dataset.last),
    );
    const where = `After ${figure.dataset.noun} ${step}: ${fronts.join(", ")}.`;
    controls.querySelector("output").value = [where, ...remarks.map((remark) => remark.textContent)].join(" ");
  };
  slider.addEventListener("input", show);
  for (const button of all("button", controls)) {
    button.addEventListener("click", () => {
      slider.valueAsNumber += Number(button.dataset.by);
      show();
    });
  }
  show();
  controls.hidden = false;
}

// Not every browser unfolds what a link points into.
function unfold(hash) {
  const details = document.getElementById(hash.slice(1))?.closest("details");
  if (details) details.open = true;
}

makeSortable(document.getElementById("submissions"));
all(".copy").forEach(makeCopier);
all(".controls").forEach(makeStepper);
all("a").forEach((link) => link.addEventListener("click", () => unfold(link.hash)));
unfold(location.hash);
