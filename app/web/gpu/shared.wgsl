// What every pass may read. The passes' files are compiled together, after this one.
// Colours are the screen's own levels, as in the worker's picture, but they may go past 1.

struct Scene {
  flash: vec3f,
  glow: f32,        // how much of the light shows; less by day
  flash_at: vec2f,
  world: vec2f,     // cells
  origin: vec2f,    // the place in the world at the screen's top left
  screen: vec2f,    // pixels
  zoom: f32,        // pixels a cell
  grain: f32,       // cells for each of the worker's pixels, which sets the weight of fine marks
  step: f32,        // cells for each texel of light
  tick: f32,
  hiding: f32,      // these two are those of a `Frame` in render/frame.py
  greying: f32,
  is_transparent: f32,
  is_lit: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var colors: texture_2d<f32>;    // a `CellColor` for each cell
@group(0) @binding(3) var optics: texture_2d<f32>;    // and its `Optics`
@group(0) @binding(4) var<storage> lakes: array<i32>;
@group(0) @binding(5) var stickers: texture_2d_array<f32>;
@group(0) @binding(6) var sparkle: texture_2d<f32>;   // the light that particles give
@group(0) @binding(7) var sources: texture_2d<f32>;   // all light given, and the share stopped
@group(0) @binding(8) var<storage, read_write> tallies: array<atomic<u32>>;
@group(0) @binding(9) var<storage> sums: array<u32>;  // the tallies, once they are complete
@group(0) @binding(10) var light: texture_2d<f32>;    // the light that arrives
@group(0) @binding(11) var particles: texture_2d<f32>;
@group(0) @binding(12) var bloom: texture_2d<f32>;

const TURN = 6.2831853;
const AIR = 0u;
const CLEAR = 1u;
const MIRROR = 2u;
const WALL = 3u;

struct Spot {
  @builtin(position) pixel: vec4f,
  @location(0) share: vec2f,  // of the target's width and height
}

// One triangle that covers the target.
@vertex
fn everywhere(@builtin(vertex_index) corner: u32) -> Spot {
  let share = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2;
  return Spot(clip_space(share), share);
}

fn clip_space(share: vec2f) -> vec4f {
  return vec4f(2 * share.x - 1, 1 - 2 * share.y, 0, 1);
}

fn place_of(spot: Spot) -> vec2f {
  return scene.origin + spot.share * scene.screen / scene.zoom;
}

// Where a place in the world lies in a texture of light, whose last texels may overhang it.
fn light_share(place: vec2f) -> vec2f {
  return place / (ceil(scene.world / scene.step) * scene.step);
}

fn look_up(picture: texture_2d<f32>, share: vec2f) -> vec4f {
  return textureSampleLevel(picture, linear, share, 0);
}

fn medium_of(optic: f32) -> u32 {
  return u32(optic * 255 + 0.5) & 3u;
}

fn glow_of(optic: f32) -> f32 {
  let root = f32(u32(optic * 255 + 0.5) >> 2u) / 63;
  return 2 * root * root;
}

fn strongest(color: vec3f) -> f32 {
  return max(color.r, max(color.g, color.b));
}
