// Compiles the shaders into the passes that a picture is made of.

const FILES = ["shared", "light", "particles", "bloom", "compose"];
const BINDING = /@binding\((\d+)\) var(?:<.*>)? (\w+):/g;

/** Light may be far brighter than the screen. */
export const HDR = "rgba16float";
export const SPECK_BYTES = 12;
export const SPRITE_BYTES = 28;

/** @type {GPUBlendComponent} Paint covers by its alpha. Light has none, and so adds. */
const OVER = { srcFactor: "one", dstFactor: "one-minus-src-alpha" };

/** @typedef {Record<string, GPUBindingResource>} Inputs by their names in shared.wgsl */
/** @typedef {Awaited<ReturnType<typeof compile>>} Passes */

/** Its three columns lie end to end. */
const SPECK = /** @type {const} */ (["unorm16x2", "unorm8x4", "uint16x2"]).map((format, n) => ({
  arrayStride: 4,
  attributes: [{ format, offset: 0, shaderLocation: n }],
}));
const SPRITE = [
  {
    arrayStride: SPRITE_BYTES,
    attributes: /** @type {const} */ ([
      ["float32x2", 0],
      ["float32", 8],
      ["float32x2", 12],
      ["unorm8x4", 20],
      ["uint32", 24],
    ]).map(([format, offset], n) => ({ format, offset, shaderLocation: n })),
  },
];

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(`${name}.wgsl`, import.meta.url));
  if (!response.ok) throw new Error("The shaders could not be downloaded.");
  return response.text();
}

/** @param {GPUDevice} device */
export async function compile(device) {
  const code = (await Promise.all(FILES.map(download))).join("\n");
  const numbers = Object.fromEntries([...code.matchAll(BINDING)].map(([, n, name]) => [name, +n]));
  const module = device.createShaderModule({ code });
  const screenFormat = navigator.gpu.getPreferredCanvasFormat();

  /**
   * @param {string} vertex
   * @param {string} fragment
   * @param {Partial<GPUColorTargetState>} target
   * @param {GPUPrimitiveTopology} topology
   * @param {GPUVertexBufferLayout[]} buffers
   */
  const pipeline = (vertex, fragment, target = {}, topology = "triangle-strip", buffers = []) =>
    device.createRenderPipelineAsync({
      layout: "auto",
      vertex: { module, entryPoint: vertex, buffers },
      fragment: { module, entryPoint: fragment, targets: [{ format: HDR, ...target }] },
      primitive: { topology },
    });
  const blended = { blend: { color: OVER, alpha: OVER } };
  /** @param {string} name @param {GPUVertexBufferLayout[]} columns */
  const lamps = (name, columns) =>
    pipeline(`${name}_lamp`, "shine", blended, "point-list", columns);
  /** @param {string} name @param {GPUVertexBufferLayout[]} columns */
  const quads = (name, columns) => {
    /** @type {GPUVertexBufferLayout[]} */
    const instances = columns.map((column) => ({ ...column, stepMode: "instance" }));
    return pipeline(`${name}_quad`, `draw_${name}`, blended, "triangle-strip", instances);
  };
  const pending = {
    speckLamps: lamps("speck", SPECK),
    spriteLamps: lamps("sprite", SPRITE),
    gather: pipeline("everywhere", "gather"),
    settle: pipeline("everywhere", "settle"),
    specks: quads("speck", SPECK),
    sprites: quads("sprite", SPRITE),
    pickOut: pipeline("everywhere", "pick_out"),
    shrink: pipeline("everywhere", "shrink"),
    swell: pipeline("everywhere", "swell", blended),
    compose: pipeline("everywhere", "compose", { format: screenFormat }),
  };
  const [sweep, ...made] = await Promise.all([
    device.createComputePipelineAsync({ layout: "auto", compute: { module, entryPoint: "sweep" } }),
    ...Object.values(pending),
  ]);
  const named = Object.keys(pending).map((name, n) => [name, made[n]]);

  return {
    .../** @type {Record<keyof typeof pending, GPURenderPipeline>} */ (Object.fromEntries(named)),
    sweep,
    device,
    screenFormat,
    linear: device.createSampler({ minFilter: "linear", magFilter: "linear" }),
    /** @param {GPUPipelineBase} pass @param {Inputs} inputs exactly those that it reads */
    bind(pass, inputs) {
      const entries = Object.entries(inputs).map(([name, resource]) => ({
        binding: numbers[name],
        resource,
      }));
      return device.createBindGroup({ layout: pass.getBindGroupLayout(0), entries });
    },
  };
}
