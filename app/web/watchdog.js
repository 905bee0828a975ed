// A worker that is ended from outside says nothing, so its death shows only as silence.

/** Seconds that a request may take. The visitor's own Python may take any time. */
const PATIENCE = new Map([
  ["frame", 8],
  ["run", Number.POSITIVE_INFINITY],
  ["script", Number.POSITIVE_INFINITY],
  ["step", Number.POSITIVE_INFINITY],
]);
const USUAL_PATIENCE = 60;

// The worker answers in order, so a request's time starts when the one before it is answered.
let turn = Promise.resolve();

/** @param {string} request @param {Promise<unknown>} reply @param {() => void} giveUp */
export function watchFor(request, reply, giveUp) {
  const settled = reply.catch(() => {});
  turn = turn.then(async () => {
    // Counted second by second, so that a laptop's sleep does not use them up.
    let left = PATIENCE.get(request) ?? USUAL_PATIENCE;
    const timer = setInterval(() => --left > 0 || giveUp(), 1000);
    await settled;
    clearInterval(timer);
  });
}
