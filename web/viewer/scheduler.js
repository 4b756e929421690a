// Owns the worker: starts it for the first viewer, asks it for turns, replaces it if it dies, and ends it with the last.

import { newWorker } from "./new-worker.js";

/** @import { Command, Facts, FromWorker, OpenRequest, ToWorker, TurnReport, Update } from "./messages.js" */

/**
 * @typedef {object} Client A viewer, as the scheduler needs it.
 * @property {boolean} isInSight
 * @property {() => Omit<OpenRequest, "kind" | "id">} prepareToOpen Called again for each new worker.
 * @property {() => Command[]} takeCommands
 * @property {(facts: Facts) => void} opened
 * @property {(update: Update) => void} updated
 * @property {(cause: string) => void} failed
 */

/** A worker that owes an answer and says nothing for so long is replaced. */
const PATIENCE_SECONDS = 15;
/** With no viewer to blame, a worker is replaced only so many times in a row. */
const MOST_BLAMELESS_DEATHS = 3;
/** While the page scrolls, pictures come only so often, to leave a slow machine its time for the scrolling. */
const GAP_WHILE_SCROLLING_MS = 60;
const SCROLLING_ENDS_AFTER_MS = 100;

/** @type {Map<number, Client>} */
const clients = new Map();
let nextId = 0;
/** @type {Worker | undefined} */
let worker;
let isReady = false;
let awaitsTurn = false;
/** Whether there is reason for another turn, once the present one is over. */
let isTurnWanted = false;
let frameRequest = 0;
/** The viewer that the worker is working for. @type {number | undefined} */
let busyWith;
let silentSeconds = 0;
/** @type {ReturnType<typeof setInterval> | undefined} */
let watchdog;
let blamelessDeaths = 0;
let scrolledAt = -Infinity;
let turnAskedAt = 0;

/** @param {Client} client */
export function add(client) {
  const id = nextId++;
  clients.set(id, client);
  if (worker) post({ kind: "open", id, ...client.prepareToOpen() });
  else start();
}

/** @param {Client} client */
export function remove(client) {
  const [id] = [...clients].find(([, other]) => other === client) ?? [];
  if (id === undefined) return;
  clients.delete(id);
  if (clients.size === 0) stop();
  else post({ kind: "close", id });
}

/** Asks for a turn soon. It waits for no frame, since a hidden page has none. */
export function wake() {
  isTurnWanted = true;
  queueMicrotask(() => isTurnWanted && askForTurn());
}

/** @param {ToWorker} message */
function post(message) {
  worker?.postMessage(message);
}

function start() {
  try {
    worker = newWorker();
  } catch (error) {
    return failAll(`the viewer's worker could not be started (${error})`);
  }
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    if (isReady) replaceWorker(busyWith, `it stopped the viewer (${event.message})`);
    else failAll("the viewer's worker could not be loaded");
  };
  for (const [id, client] of clients) post({ kind: "open", id, ...client.prepareToOpen() });
}

function stop() {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = undefined;
  isReady = false;
  awaitsTurn = false;
  busyWith = undefined;
}

/**
 * @param {number} id
 * @param {string} cause
 */
function fail(id, cause) {
  const client = clients.get(id);
  if (!client) return;
  remove(client);
  client.failed(cause);
}

/** @param {string} cause */
function failAll(cause) {
  for (const id of [...clients.keys()]) fail(id, cause);
}

/**
 * @param {number | undefined} culprit
 * @param {string} cause
 */
function replaceWorker(culprit, cause) {
  stop();
  if (culprit === undefined && ++blamelessDeaths > MOST_BLAMELESS_DEATHS) return failAll("the viewer's worker keeps stopping");
  if (culprit !== undefined) fail(culprit, cause);
  // Whoever heard of the failure may have added a viewer, and so started a worker.
  if (!worker && clients.size > 0) start();
}

/** It counts its own ticks and not the time, which also passes while the machine sleeps. */
function watch() {
  silentSeconds = 0;
  watchdog ??= setInterval(() => {
    if (!awaitsTurn && busyWith === undefined) {
      clearInterval(watchdog);
      watchdog = undefined;
    } else if (++silentSeconds >= PATIENCE_SECONDS) {
      replaceWorker(busyWith, `it held up the other viewers for ${PATIENCE_SECONDS} seconds`);
    }
  }, 1000);
}

function askForTurn() {
  if (!isReady || awaitsTurn) return;
  cancelAnimationFrame(frameRequest);
  isTurnWanted = false;
  awaitsTurn = true;
  turnAskedAt = performance.now();
  const commands = new Map();
  const inSight = new Set();
  for (const [id, client] of clients) {
    const own = client.takeCommands();
    if (own.length > 0) commands.set(id, own);
    if (client.isInSight && !document.hidden) inSight.add(id);
  }
  post({ kind: "turn", commands, inSight });
  watch();
}

function askInNextFrame() {
  frameRequest = requestAnimationFrame(() => {
    const now = performance.now();
    if (now - scrolledAt < SCROLLING_ENDS_AFTER_MS && now - turnAskedAt < GAP_WHILE_SCROLLING_MS) askInNextFrame();
    else askForTurn();
  });
}

/** @param {TurnReport} report */
function finishTurn({ updates, next }) {
  busyWith = undefined;
  if (updates.size > 0) blamelessDeaths = 0;
  for (const [id, update] of updates) {
    const client = clients.get(id);
    if (client) client.updated(update);
    else update.picture?.close();
  }
  awaitsTurn = false;
  if (next === "at once" || isTurnWanted) askForTurn();
  else if (next === "next frame") askInNextFrame();
}

/** @param {FromWorker} message */
function receive(message) {
  silentSeconds = 0;
  switch (message.kind) {
    case "ready":
      isReady = true;
      break;
    case "busy":
      busyWith = message.id;
      return watch();
    case "opened":
      return clients.get(message.id)?.opened(message.facts);
    case "failed":
      return fail(message.id, message.cause);
    case "crashed":
      return replaceWorker(message.id, `it stopped the viewer, perhaps by running out of memory (${message.cause})`);
    case "turned":
      return finishTurn(message);
  }
}

document.addEventListener("visibilitychange", wake);
document.addEventListener("scroll", () => (scrolledAt = performance.now()), { capture: true, passive: true });
