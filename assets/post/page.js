
// The page itself. A player's words only ever go in as text.
const data = JSON.parse(document.getElementById("data").textContent);
const words = JSON.parse(document.getElementById("words").textContent);
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function shape(tag, attributes) {
  const element = document.createElementNS(one("#land").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Reading

function showTab(name) {
  for (const tab of all("[data-tab]")) tab.setAttribute("aria-selected", tab.dataset.tab === name);
  for (const pane of all(".pane")) pane.hidden = pane.id !== name;
}

function pick(cell) {
  for (const hexagon of all("[data-cell]")) hexagon.classList.toggle("picked", hexagon.dataset.cell === cell);
  for (const card of all("[data-card]")) card.hidden = card.dataset.card !== cell;
  one("#card").hidden = !cell;
  const hidden = cell && one(".picked").getBoundingClientRect().bottom - one("#card").getBoundingClientRect().top;
  if (hidden > 0 && getComputedStyle(one("#card")).position === "fixed") scrollBy(0, hidden + 8);
}

function zoom(isNear) {
  const [frame, places] = [one("#frame"), data.home.map((cell) => data.places[cell])];
  one("#map").classList.toggle("near", isNear);
  one("#zoom").textContent = isNear ? words.zoom_out : words.zoom_in;
  const scale = frame.scrollWidth / one("#land").viewBox.baseVal.width;
  const middle = (axis) => places.map((place) => place[axis]).sort((a, b) => a - b)[places.length >> 1] * scale;
  if (places.length) frame.scrollTo(middle(0) - frame.clientWidth / 2, middle(1) - frame.clientHeight / 2);
}

document.documentElement.classList.add("live");
for (const tab of all("[data-tab]")) tab.onclick = () => showTab(tab.dataset.tab);
for (const hexagon of all("[data-cell]")) {
  hexagon.onclick = () => pick(hexagon.dataset.cell);
  hexagon.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    pick(hexagon.dataset.cell);
    one("[data-card]:not([hidden]) button:enabled")?.focus();
  };
}
one("#unpick").onclick = () => pick(null);
one("#zoom").onclick = () => zoom(!one("#map").classList.contains("near"));
showTab(one("[data-tab]").dataset.tab);
zoom(Boolean(data.key) && one("#frame").clientWidth / one("#land").viewBox.baseVal.width < 48);

// Giving orders

const draft = data.key && new Draft(data);
const titleOf = (offer) => [offer.subject, offer.label].filter(Boolean).join(" · ");

function answersOf(order) {
  return draft.offer(order).blanks.flatMap((blank, n) => {
    const answer = order.answers[n];
    const said = blank.pick === "text" ? answer : answer.map((each) => blank.options[each].label).join(", ");
    return said ? [make("li", {}, make("span", {}, blank.label), " ", said)] : [];
  });
}

function marksOf(order) {
  const { cell, arrow } = draft.offer(order);
  if (!cell) return [];
  const [x, y] = data.places[cell];
  const ring = shape("use", { href: "#hexagon", class: "ordered", transform: `translate(${x} ${y}) scale(0.84)` });
  if (!arrow) return [ring];
  const figure = shape("use", { href: `#${arrow.stroke}`, transform: `translate(${x} ${y + 0.05}) scale(0.0125)` });
  const origin = draft.options(order).find((option) => option.cell)?.cell ?? arrow.origin;
  if (origin === cell) return [ring, figure];
  const [fromX, fromY] = data.places[origin] ?? [x - 0.75, y - 0.75]; // a landing comes down from the sky
  const [far, angle] = [Math.hypot(x - fromX, y - fromY), (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI];
  const d = `M${0.22 - far} -.055H-.5V-.17L-.27 0L-.5 .17V.055H${0.22 - far}Z`;
  return [ring, shape("path", { d, class: "arrow", transform: `translate(${x} ${y}) rotate(${angle})` }), figure];
}

function refresh() {
  const entry = (order) => {
    const remove = make("button", { className: "quiet" }, words.remove);
    remove.onclick = () => (draft.remove(order), refresh());
    const said = make("div", {}, make("h3", {}, titleOf(draft.offer(order))), make("ul", {}, ...answersOf(order)));
    return make("li", {}, said, remove);
  };
  one("#draft").replaceChildren(...draft.orders.map(entry));
  one("#none").hidden = draft.orders.length > 0;
  one("#marks").replaceChildren(...draft.orders.flatMap(marksOf));
  for (const row of all("[data-until]")) row.hidden = draft.holders([row.dataset.until]).length > 0;
  for (const part of all(".duties")) part.hidden = !part.querySelector(".row:not([hidden])");
  const lines = draft.orders.map((order) => draft.offer(order).words.join());
  for (const button of all("[data-offer]")) {
    const offer = data.offers[button.dataset.offer];
    const isGiven = draft.orders.some((order) => draft.offer(order) === offer);
    button.classList.toggle("given", isGiven || (!offer.blanks.length && lines.includes(offer.words.join())));
  }
  one("#count").textContent = draft.orders.length || "";
  one("#send").disabled = !draft.lines.length;
}

function give(order) {
  draft.add(order);
  pick(null);
  refresh();
}

function field(blank, n, order) {
  if (blank.pick === "text") {
    const required = !blank.before.length;
    const input = make("input", { name: n, required, maxLength: blank.longest, pattern: data.pattern, autocomplete: "off" });
    input.title = words.no_quotes;
    input.onchange = () => (input.value = input.value.trim());
    return make("label", { className: "typed" }, blank.label, input);
  }
  const choices = blank.options.map((option, value) => {
    const type = blank.pick === "one" ? "radio" : "checkbox";
    const input = make("input", { type, name: n, value, checked: order.answers[n].includes(value) });
    const note = draft.holders(option.takes).length ? [make("small", {}, words.taken)] : [];
    return make("label", {}, input, make("span", {}, option.label, ...note));
  });
  return make("fieldset", {}, make("legend", {}, blank.label), ...choices);
}

function ask(order) {
  const [offer, form] = [draft.offer(order), one("#ask form")];
  const read = () => {
    const given = new FormData(form);
    const answer = (blank, n) => (blank.pick === "text" ? given.get(n).trim().replace(/\s+/g, " ") : given.getAll(n).map(Number));
    return { offer: order.offer, answers: offer.blanks.map(answer) };
  };
  one("#ask h2").textContent = offer.label;
  one("#subject").textContent = offer.subject;
  one("#hint").textContent = offer.hint;
  one("#blanks").replaceChildren(...offer.blanks.map((blank, n) => field(blank, n, order)));
  form.oninput = () => {
    const clashing = draft.clashes(read()).map((other) => titleOf(draft.offer(other)));
    one("#clash").textContent = clashing.length ? `${words.replaces} ${clashing.join(", ")}` : "";
    one("#confirm").textContent = clashing.length ? words.replace : words.confirm;
  };
  form.onsubmit = () => give(read());
  form.oninput();
  one("#ask").showModal();
}

function press(number) {
  const order = draft.proposed(number);
  const { grave, blanks } = draft.offer(order);
  const hasChoices = blanks.some((blank) => blank.pick !== "one" || blank.options.length > 1);
  if (grave || hasChoices || draft.clashes(order).length) ask(order);
  else give(order);
}

function showText() {
  const text = (one("#text").value = draft.text);
  one("#text").rows = Math.min(12, text.split("\n").length + 1);
  one("#holds").hidden = !one("[data-until]:not([hidden])");
  one("#mail").href = `mailto:?subject=${encodeURIComponent(data.subject)}&body=${encodeURIComponent(text.replace(/\n/g, "\r\n"))}`;
  one("#copied").textContent = "";
  one("#letter").showModal();
}

async function copy() {
  one("#text").select();
  const written = navigator.clipboard?.writeText(draft.text).then(() => true, () => false);
  const isCopied = (await written) || document.execCommand("copy");
  one("#copied").textContent = isCopied ? words.copied : words.copy_it;
}

if (draft) {
  for (const button of all("[data-offer]")) button.onclick = () => press(Number(button.dataset.offer));
  for (const button of all("[data-close]")) button.onclick = () => button.closest("dialog").close();
  one("#send").onclick = showText;
  one("#copy").onclick = copy;
  one("#share").hidden = !navigator.share;
  one("#share").onclick = () => navigator.share({ text: draft.text }).catch(() => {}); // he has changed his mind
  refresh();
}
