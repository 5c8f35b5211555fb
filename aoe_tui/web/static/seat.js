// Keeps a seat's page live, and posts its forms in place. The page also works without this.
"use strict";

const SETTLE_MS = 500; // A second tap within this time was not meant.
const SILENCE_MS = 40000; // The server pings every 15 seconds.
const RETRY_MS = 1500;
const TYPING_MS = 150;
const READING_MS = 5000; // A notice stays this long, even if play moves on.

const all = (selector) => [...document.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const verbForm = byId("verb-form");
const shown = new Map(all("[data-live]").map((part) => [part.id, part.innerHTML]));
let source, timer, preview;
let stamp = all("[name=stamp]")[0]?.value;
let noticedAt = Date.now();
let lastPost = Promise.resolve();
const deafUntil = new Map();
const busy = new Set();

const settle = (form) => deafUntil.set(form, Date.now() + SETTLE_MS);

function fill(name, value) {
  for (const input of all(`input[name=${name}]`)) input.value = value;
}

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template;
}

function notify(html) {
  byId("notice").innerHTML = html;
  noticedAt = Date.now();
}

// The stream.

function setLink(state) {
  for (const banner of all("[data-link]")) banner.hidden = banner.dataset.link !== state;
}

function showParts(parts) {
  for (const [id, html] of Object.entries(parts)) {
    const fresh = parsed(html);
    if (!shown.has(id) || shown.get(id) === fresh.innerHTML) continue;
    shown.set(id, fresh.innerHTML);
    const opened = all(`#${id} details[open]`).map((details) => details.id);
    byId(id).replaceChildren(fresh.content);
    for (const details of all(`#${id} details`)) details.open = opened.includes(details.id);
    if (id === "ask" && parts.stamp && parts.stamp !== stamp) settle(byId("answer"));
  }
  if (!parts.stamp || parts.stamp === stamp) return;
  stamp = parts.stamp;
  if (Date.now() - noticedAt > READING_MS) notify("");
  if (!verbForm) return fill("stamp", stamp);
  settle(verbForm);
  updateForm();
}

function disconnect(then, delay) {
  source?.close();
  clearTimeout(timer);
  if (then) timer = setTimeout(then, delay);
}

// A failed stream does not say why, so ask whether the link is still good.
async function lose() {
  disconnect(connect, SILENCE_MS);
  const failed = source;
  const answer = await fetch("?get=icon.svg", { method: "HEAD" }).catch(() => null);
  if (source !== failed) return;
  setLink(answer?.status === 404 ? "revoked" : "offline");
  disconnect(connect, answer?.status === 404 ? 4 * RETRY_MS : RETRY_MS);
}

function connect() {
  // A browser has only six connections to a server, so a page that is out of sight gives its up.
  if (document.hidden) return disconnect();
  disconnect(lose, SILENCE_MS);
  source = new EventSource(`?get=events&lang=${document.documentElement.lang}`);
  const on = (name, handle) =>
    source.addEventListener(name, (event) => {
      clearTimeout(timer);
      timer = setTimeout(lose, SILENCE_MS);
      handle(JSON.parse(event.data));
    });
  on("nonce", (nonce) => (fill("nonce", nonce), setLink("live")));
  on("parts", showParts);
  on("ping", () => {});
  on("crowded", () => (disconnect(), setLink("crowded")));
  on("revoked", lose);
  source.onerror = lose;
}

// Posting.

function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  return fields;
}

async function post(body, signal) {
  const headers = { Accept: "application/json" };
  const address = verbForm ? location.href : `?lang=${document.documentElement.lang}`;
  const answer = await fetch(address, { method: "POST", body, headers, signal });
  if (answer.headers.get("Content-Type")?.startsWith("application/json")) return answer.json();
  if (answer.status > 500) throw new Error("A proxy cannot reach the server.");
  const notice = parsed(byId("unsent").innerHTML);
  notice.content.querySelector("p").textContent = await answer.text();
  return { notice: notice.innerHTML };
}

// The page has one nonce at a time, so a post from another form waits for the last one's answer.
function submit(event) {
  event.preventDefault();
  const form = event.target;
  if (event.submitter?.hasAttribute("formnovalidate")) return updateForm(event.submitter);
  if (busy.has(form) || Date.now() < deafUntil.get(form)) return;
  busy.add(form);
  settle(form);
  const fields = fieldsOf(form, event.submitter);
  lastPost = lastPost.then(() => send(form, fields));
}

async function send(form, fields) {
  const box = form.querySelector("[data-clears]");
  fields.set("nonce", form.elements.nonce.value);
  try {
    const outcome = await post(fields, AbortSignal.timeout(SILENCE_MS));
    if (outcome.acted && form === verbForm) return location.replace(byId("back").href);
    if (outcome.nonce) fill("nonce", outcome.nonce);
    notify(outcome.notice);
    if (outcome.acted && box && box.value === fields.get(box.name)) box.value = "";
    if (outcome.acted && form.id !== "answer") byId("talk").scrollIntoView();
  } catch {
    notify(byId("unsent").innerHTML);
  }
  busy.delete(form);
}

// A verb's form. The box that is being typed in is left as it is.

function showBoxes(html) {
  const list = byId("boxes");
  const focused = document.activeElement;
  const boxes = [...parsed(html).content.children].map((fresh) => {
    const old = byId(fresh.id);
    const input = fresh.querySelector("[type=text]");
    const isEdited = !fresh.querySelector("[name^=was]");
    const isInUse = input?.name === focused.name && (isEdited || input?.value === focused.value);
    return old && ((input && isInUse) || old.isEqualNode(fresh)) ? old : fresh;
  });
  for (const old of [...list.children]) if (!boxes.includes(old)) old.remove();
  boxes.forEach((box, index) => {
    if (list.children[index] !== box) list.insertBefore(box, list.children[index] ?? null);
  });
  const isSame = (input) => input.name === focused.name && input.value === focused.value;
  if (!focused.isConnected) all("#boxes :is([type=radio],[type=checkbox],select)").find(isSame)?.focus();
}

async function updateForm(button, delay = 0) {
  preview?.abort();
  const { signal } = (preview = new AbortController());
  const show = (value) => ({ name: "show", value });
  byId("odds").classList.add("old");
  await new Promise((resolve) => setTimeout(resolve, delay));
  try {
    const form = await post(fieldsOf(verbForm, button ?? show("boxes")), signal);
    if (!form.stamp) return notify(form.notice);
    showBoxes(form.boxes);
    byId("hints").innerHTML = form.hints;
    fill("stamp", form.stamp);
    byId("odds").innerHTML = (await post(fieldsOf(verbForm, show("odds")), signal)).odds ?? "";
    byId("odds").classList.remove("old");
  } catch {
    // A newer update has taken over, or the banner says that the server is away.
  }
}

verbForm?.addEventListener("input", () => (notify(""), updateForm(null, TYPING_MS)));
document.addEventListener("submit", submit);
document.addEventListener("click", (event) => {
  if (event.target.matches("#notice a")) notify("");
  else if (event.target.matches(".chip") && byId("ask")) scrollTo(0, 0);
  else return;
  event.preventDefault();
});
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("pageshow", connect);
