// Sends what a page prints to tools/browser.py. `finish(status)` ends the visit, and so does an uncaught error.
const unsent = [];
let sending = Promise.resolve();

function send(fields) {
  const body = JSON.stringify({ lines: unsent.splice(0), ...fields });
  sending = sending.then(() => fetch('report', { method: 'POST', body }));
}

function finish(status) {
  send({ status });
}

function crash(error) {
  unsent.push(String(error?.stack ?? error));
  finish(70);
}

console.log = console.warn = console.error = (...words) => unsent.push(words.join(' '));
// Sent as they come, so that a page that hangs has told how far it got.
setInterval(() => unsent.length > 0 && send({}), 200);
Error.stackTraceLimit = 30;
addEventListener('error', (event) => crash(event.error ?? event.message));
addEventListener('unhandledrejection', (event) => crash(event.reason));
