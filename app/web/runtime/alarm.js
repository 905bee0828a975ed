// An alarm clock that interrupts a busy Python. Pyodide looks for signals in a buffer that another
// thread is meant to write to, but sharing one needs special headers. So the buffer is a getter.

const SIGALRM = 14;
const REPEAT_MS = 200; // the first may be caught by the script

/** Gives Python `js.alarm(seconds)`, where 0 calls it off. @param {any} pyodide */
export function addAlarm(pyodide) {
  let due = 0;
  const signals = {
    get 0() {
      if (performance.now() < due) return 0;
      due = performance.now() + REPEAT_MS;
      return SIGALRM;
    },
    set 0(_) {},
  };
  /** @param {number} seconds */
  const alarm = (seconds) => {
    due = performance.now() + 1000 * seconds;
    pyodide.setInterruptBuffer(seconds ? signals : undefined);
  };
  Object.assign(globalThis, { alarm });
}
