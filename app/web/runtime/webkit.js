// Some releases of iOS 18 compile wasm-gc and then crash on it (WebKit bug 293113). Pyodide has two
// small modules that use it, and plain JavaScript for each where it does not compile. So here they
// do not. In a worker an iPad cannot be told from a Mac, which is why this covers all of WebKit.

const GC_EXPORTS = ["trampoline_call", "JsvError_Check"];
const { compile, CompileError, Module } = WebAssembly;

/** @param {WebAssembly.Module} module */
function unlessGc(module) {
  const usesGc = Module.exports(module).some(({ name }) => GC_EXPORTS.includes(name));
  if (usesGc) throw new CompileError("wasm-gc is not safe in this browser");
  return module;
}

// Chromium calls itself AppleWebKit/537.
if (navigator.userAgent.includes("AppleWebKit/605")) {
  WebAssembly.compile = (bytes) => compile(bytes).then(unlessGc);
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => unlessGc(new Module(bytes)),
  });
}
