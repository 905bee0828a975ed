// Small pictures as text, in the form of particle_playground/common/pictures.py.

const FORM = /^picture:(\d+)x(\d+):(.+)$/;

/** @param {string} value */
export const isPicture = (value) => FORM.test(value);

/** @param {BlobPart} bytes @param {CompressionStream | DecompressionStream} stream */
const piped = (bytes, stream) =>
  new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer();

/** @param {ImageData} picture */
export async function encodePicture({ width, height, data }) {
  const deflated = new Uint8Array(await piped(data, new CompressionStream("deflate")));
  return `picture:${width}x${height}:${btoa(String.fromCharCode(...deflated))}`;
}

/** @param {string} text */
export async function decodePicture(text) {
  const [, width, height, letters] = text.match(FORM) ?? [];
  const deflated = Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0));
  const data = await piped(deflated, new DecompressionStream("deflate"));
  return new ImageData(new Uint8ClampedArray(data), Number(width), Number(height));
}
