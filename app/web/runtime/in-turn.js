// Python waits for a GPU by switching stacks, which lets other messages arrive meanwhile.

/** Gives Python `js.inTurn(answer)`: a listener that takes one message at a time. @param {any} pyodide */
export function addInTurn(pyodide) {
  /** @param {any} answer */
  const inTurn = (answer) => {
    if (!(navigator.gpu && pyodide._module.jspiSupported)) return answer;
    let last = Promise.resolve();
    return (/** @type {MessageEvent} */ event) => {
      last = last.then(() => answer.callPromising(event));
    };
  };
  Object.assign(globalThis, { inTurn });
}
