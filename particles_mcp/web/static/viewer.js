// Every page works without this. It adds the keys, and rulings that need no new page.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

for (const control of all("[data-submits]")) {
  // A date is whole again after each digit, so one that is being typed waits for Enter, or for the focus to leave.
  let isTyped = false;
  const submit = () => control.form.requestSubmit();
  control.addEventListener("change", () => isTyped || submit());
  if (control.type !== "date") continue;
  control.addEventListener("keydown", ({ key }) => (key === "Enter" && isTyped ? submit() : (isTyped ||= /^(\d|Arrow|Backspace|Delete)/.test(key))));
  control.addEventListener("pointerdown", () => (isTyped = false));
  control.addEventListener("blur", () => control.value !== control.defaultValue && document.hasFocus() && submit());
}

// A second click would only replace the answer to the first.
let isSent = false;
addEventListener("pageshow", (event) => event.persisted && location.reload());
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post" || event.defaultPrevented) return;
  if (isSent) event.preventDefault();
  isSent = true;
  setTimeout(() => (isSent = false), 2000);
});

// Where the graph is wider than the screen, it opens at the node that was asked for.
const centre = document.querySelector(".node.centre") ?? document.querySelector(".node");
if (centre) centre.closest(".scroll").scrollLeft = centre.getBoundingClientRect().left - innerWidth / 4;

// The graph shows what the node under the pointer is joined to.
for (const node of all(".graph .node")) {
  const probe = (isOn) => () => {
    const edges = all(".graph .edge").filter((edge) => Object.values(edge.dataset).includes(node.dataset.id));
    const joined = [node.dataset.id, ...edges.flatMap((edge) => Object.values(edge.dataset))];
    const nodes = all(".graph .node").filter((other) => joined.includes(other.dataset.id));
    for (const part of [...edges, ...nodes]) part.classList.toggle("near", isOn);
    node.closest(".graph").classList.toggle("probed", isOn);
  };
  for (const event of ["pointerenter", "focus"]) node.addEventListener(event, probe(true));
  for (const event of ["pointerleave", "blur"]) node.addEventListener(event, probe(false));
}

const findings = all(".finding[tabindex]");
// The last ruling from before this page was loaded.
const last = document.querySelector("#last");
const ruled = [];
// A finding that the store has refused to rule on, as when a side was retired from elsewhere.
const refused = new Set();
// Keys are taken in order, each once the one before it has been answered.
let pending = Promise.resolve();
const inTurn = (step) => (pending = pending.then(step));
// A ruling also settles every other finding about the belief that it retired.
const isMoot = (finding) =>
  !ruled.includes(finding) && ruled.some((other) => finding.querySelector("[name=ids]").value.split(" ").includes(other.dataset.retired));
const isOpen = (finding) => !(ruled.includes(finding) || refused.has(finding) || isMoot(finding));
const current = () => document.activeElement.closest(".finding") ?? findings.find(isOpen);

async function send(finding, form, button) {
  const alert = finding.querySelector("[role=alert]");
  try {
    const body = new URLSearchParams(new FormData(form, button));
    const response = await fetch(form.action, { method: "POST", body, headers: { accept: "application/json" } });
    const reply = await response.json();
    alert.textContent = reply.error ?? "";
    return response.ok ? reply : response.status === 400 && { isRefused: true };
  } catch {
    alert.textContent = "The viewer did not answer. Run particles ui again, and open its new address.";
  }
}

async function press(finding, button) {
  const [ruling, undo] = finding.querySelectorAll("form");
  const isRuling = button.form === ruling;
  const reply = (isRuling ? isOpen(finding) : ruled.includes(finding)) && (await send(finding, button.form, button));
  if (!reply || (reply.isRefused && !isRuling)) return;
  if (reply.isRefused) {
    refused.add(finding);
  } else if (isRuling) {
    ruled.push(finding);
    finding.dataset.retired = reply.retired ?? "";
    undo.elements.receipt.value = reply.receipt;
    undo.querySelector("output").textContent = button.dataset.done;
  } else {
    ruled.splice(ruled.indexOf(finding), 1);
  }
  showFrom(finding);
}

function showFrom(finding) {
  for (const card of findings) {
    const [ruling, undo] = card.querySelectorAll("form");
    [card.hidden, ruling.hidden, undo.hidden] = [isMoot(card), !isOpen(card), !ruled.includes(card)];
  }
  // While this page has rulings of its own, the key undoes those.
  if (last) last.querySelector("kbd").hidden = ruled.length > 0;
  const count = document.querySelector(".tabs [aria-current] .tag");
  count.textContent = (count.dataset.count - findings.filter((card) => !isOpen(card)).length).toLocaleString("en");
  const next = findings.slice(findings.indexOf(finding)).find(isOpen) ?? findings.find(isOpen);
  document.querySelector("#more").hidden = Boolean(next);
  (next ?? document.querySelector("#more a")).focus();
}

function onKey(key) {
  const step = { j: 1, k: -1 }[key];
  const shown = findings.filter((card) => !card.hidden);
  if (step) return shown[(current() ? shown.indexOf(current()) : shown.length) + step]?.focus();
  if (key === "u" && !ruled.length) return last?.querySelector("button").click();
  const finding = key === "u" ? ruled.at(-1) : current();
  const button = finding && all("button", finding).find((choice) => choice.dataset.key === key);
  return button && press(finding, button);
}

for (const finding of findings) {
  finding.addEventListener("submit", (event) => {
    event.preventDefault();
    inTurn(() => press(finding, event.submitter));
  });
}
findings[0]?.focus({ preventScroll: true });

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea")) return;
  const search = document.querySelector("input[type=search]");
  if (event.key === "/" && search) {
    event.preventDefault();
    search.focus();
  } else if ((findings.length || last) && (!event.repeat || "jk".includes(event.key))) {
    inTurn(() => onKey(event.key));
  }
});
