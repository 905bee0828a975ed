// The records of render/instances.py, each drawn as one quad. The shapes are those of
// render/sprites.py and render/brushes.py, but lengths here are in the screen's own pixels.

const DISC = 0u;
const GLOW = 1u;
const STREAK = 2u;
const PUFF = 3u;
const SQUARE = 4u;
const SHARD = 5u;
const STAR = 6u;
const LEAF = 7u;
const BALLOON = 8u;
const FIRST_PICTURE = 9u;
const BLOCK = 255u;

const SPECK_STEPS = 4096.0;
const HALO_REACH = 2.3;  // times the radius
const RAY_REACH = 1.7;
const LEAST_RADIUS = 0.7;  // pixels; anything smaller is drawn fainter instead
const STICKER_SIDE = 50.0;
const STRING = vec3f(0.63, 0.66, 0.69);

struct Speck {
  @location(0) share: vec2f,
  @location(1) color: vec4f,
  @location(2) radius_and_shine: vec2u,
}

struct Sprite {
  @location(0) place: vec2f,
  @location(1) radius: f32,
  @location(2) pose: vec2f,
  @location(3) color: vec4f,
  @location(4) manner: u32,
}

struct Lamp {
  @builtin(position) at: vec4f,
  @location(0) @interpolate(flat) given: vec3f,
}

struct Quad {
  @builtin(position) at: vec4f,
  @location(0) offset: vec2f,  // from the middle, along the sprite's own axes
  @location(1) @interpolate(flat) color: vec4f,
  @location(2) @interpolate(flat) radius: f32,
  @location(3) @interpolate(flat) detail: f32,  // a tail's length, or a balloon's age
  @location(4) @interpolate(flat) manner: u32,
}

// The light that they give

fn lamp(place: vec2f, color: vec3f, shine: u32) -> Lamp {
  let share = select(light_share(place), vec2f(-1), shine == 0);
  return Lamp(clip_space(share), color * f32(shine) / 65535);
}

@vertex
fn speck_lamp(speck: Speck) -> Lamp {
  return lamp(speck.share * scene.world, speck.color.rgb, speck.radius_and_shine.y);
}

@vertex
fn sprite_lamp(sprite: Sprite) -> Lamp {
  return lamp(sprite.place, sprite.color.rgb, sprite.manner >> 16u);
}

@fragment
fn shine(lamp: Lamp) -> @location(0) vec4f {
  return vec4f(lamp.given, 0);
}

// Their quads

fn corner_of(corner: u32, low: vec2f, high: vec2f) -> vec2f {
  return mix(low - 0.5, high + 0.5, vec2f(f32(corner & 1u), f32(corner >> 1u)));
}

fn on_screen(place: vec2f, offset: vec2f) -> vec4f {
  return clip_space(((place - scene.origin) * scene.zoom + offset) / scene.screen);
}

// A radius in pixels, and what it leaves of the opacity. A small mark keeps the light that it has
// in the worker's picture, but gathers it into as few pixels as it can.
fn sharpened(cells: f32) -> vec2f {
  let squared = cells * max(cells, 0.6 * scene.grain) * scene.zoom * scene.zoom;
  let radius = max(sqrt(squared), LEAST_RADIUS);
  return vec2f(radius, squared / (radius * radius));
}

@vertex
fn speck_quad(speck: Speck, @builtin(vertex_index) corner: u32) -> Quad {
  let size = sharpened(f32(speck.radius_and_shine.x) / SPECK_STEPS);
  let offset = corner_of(corner, vec2f(-size.x), vec2f(size.x)) * sign(size.y);  // 0 for a sprite's
  let color = vec4f(speck.color.rgb, speck.color.a * size.y);
  return Quad(on_screen(speck.share * scene.world, offset), offset, color, size.x, 0, DISC);
}

@vertex
fn sprite_quad(sprite: Sprite, @builtin(vertex_index) corner: u32) -> Quad {
  let shape = sprite.manner & 255u;
  let turns = sprite.pose.x;
  var size = sharpened(sprite.radius);
  var color = sprite.color.rgb;
  var along = vec2f(cos(TURN * fract(turns)), sin(TURN * fract(turns)));
  var high = vec2f(size.x);
  var low = -high;
  var facing = 1.0;
  var detail = sprite.pose.y;
  switch shape {
    case GLOW, STREAK, STAR: {
      high *= HALO_REACH;
      low = -high;
      if shape == STREAK {
        detail = length(sprite.pose) * scene.zoom;
        along = select(vec2f(1, 0), sprite.pose * scene.zoom / detail, detail > 0);
        high.x = max(high.x, detail);
      }
    }
    case SQUARE, SHARD, LEAF: {
      if turns != 0 {  // it tumbles too, and so turns edge-on
        facing = 0.3 + 0.7 * abs(sin(TURN * fract(turns * 1.7)));
        color *= 0.47 + 0.53 * facing;
      }
    }
    case BALLOON: {
      along = vec2f(1, 0);
      low = vec2f(-1.1, -0.1) * size.x;
      high = vec2f(1.1, 4) * size.x;
    }
    case BLOCK: {  // a little larger than its cell, so that no seams show
      along = sprite.pose;
      size = vec2f(sprite.radius * scene.zoom + 0.3, 1);
      high = vec2f(size.x);
      low = -high;
    }
    default: {}
  }
  let offset = corner_of(corner, low, high);
  let at = on_screen(sprite.place, offset.x * along + offset.y * facing * vec2f(-along.y, along.x));
  return Quad(at, offset, vec4f(color, sprite.color.a * size.y), size.x, detail, sprite.manner);
}

// Their shapes. A level is 1 where the whole colour shows.

fn covered(inside_by: f32) -> f32 {
  return saturate(inside_by + 0.5);
}

// A spark's core is as small and hot as the screen can show. A large glow is a flame, and stays soft.
fn glow_level(offset: vec2f, radius: f32) -> f32 {
  let away = dot(offset, offset) / (radius * radius * HALO_REACH * HALO_REACH);
  let focus = clamp(min(5 * scene.zoom / radius, radius), 1, 2.6);
  return (1.56 * focus * exp(-9 * focus * away) + 0.47 * exp(-1.5 * away)) * saturate(1 - away);
}

// A line that tapers and fades along x.
fn tail_level(offset: vec2f, reach: f32) -> f32 {
  let left = select(0, saturate(1 - offset.x / max(reach, 1)), offset.x > 0);
  let half_width = scene.grain * scene.zoom * (0.2 + 0.35 * left);
  return 1.2 * left * min(covered(half_width - abs(offset.y)), 2 * half_width);
}

// About how many pixels inside a flat shape's outline a point is.
fn inside_by(shape: u32, offset: vec2f, radius: f32) -> f32 {
  let away = abs(offset);
  switch shape {
    case SQUARE: { return min(radius - away.x, 0.65 * radius - away.y); }
    case SHARD: { return min(offset.x + 0.5 * radius, 0.4 * (radius - offset.x) - 0.92 * away.y); }
    case LEAF: { return min(0.5 * (radius - away.x * away.x / radius) - away.y, radius - away.x); }
    case BLOCK: { return radius - max(away.x, away.y); }
    case STAR: {
      let root = sqrt(away + 0.2);
      return (1.1 * sqrt(radius) - root.x - root.y) * 2 / length(1 / root);
    }
    default: { return radius - length(offset); }
  }
}

fn level_of(quad: Quad, shape: u32, adds: bool) -> f32 {
  let offset = quad.offset;
  if shape == PUFF {
    let within = saturate(1 - dot(offset, offset) / (quad.radius * quad.radius));
    return within * within;
  }
  if shape == STAR && adds {
    let reach = RAY_REACH * quad.radius;
    let rays = max(tail_level(abs(offset), reach), tail_level(abs(offset.yx), reach));
    return rays + glow_level(offset, 0.42 * quad.radius);
  }
  var level = covered(inside_by(shape, offset, quad.radius));
  if shape == GLOW || (shape == STREAK && adds) {
    level = glow_level(offset, quad.radius);
  }
  if shape == STREAK {
    level += tail_level(offset, quad.detail) * saturate(quad.radius / (scene.grain * scene.zoom));
  }
  return level;
}

// Lit from the upper left. Its place is its top, and it hangs a string.
fn balloon(quad: Quad, color: vec3f) -> vec4f {
  let at = quad.offset / quad.radius - vec2f(0, 1);
  let body = covered(quad.radius * (1 - length(at * vec2f(1.1 + 0.16 * at.y, 0.96))));
  let away = dot(at + vec2f(0.35, 0.4), at + vec2f(0.35, 0.4));
  let skin = mix(color * max(1 - 0.215 * away, 0.35), vec3f(1), 0.59 * saturate(1 - 7 * away));
  let hung = at.y - 1;
  let wave = sin(TURN * (hung / 2.5 - quad.detail * 0.5)) * hung * 0.07;
  let line = covered(0.4 * scene.grain * scene.zoom - abs(at.x - wave) * quad.radius);
  return mix(vec4f(STRING, 1) * select(0, 0.8 * line, hung > 0), vec4f(skin, 1), body);
}

// Four samples, as the picture may be finer than the screen.
fn sticker(quad: Quad, slot: u32) -> vec4f {
  let scale = (STICKER_SIDE - 2) / (STICKER_SIDE * 2 * quad.radius);
  var sum = vec4f();
  for (var corner = 0u; corner < 4; corner++) {
    let offset = quad.offset + 0.5 * corner_of(corner, vec2f(), vec2f());
    sum += textureSampleLevel(stickers, linear, 0.5 + offset * scale, slot, 0);
  }
  return sum / 4;
}

// Their colours, with premultiplied alpha

fn greyed(color: vec3f) -> vec3f {
  let whiteness = min(color.r, min(color.g, color.b)) / (strongest(color) + 0.004);
  return color * (1 - whiteness * whiteness * scene.greying);
}

// On a pale background, where adding would be unseen, light covers what is behind it.
fn as_light(color: vec3f, level: f32) -> vec4f {
  let white = max(level - 1, 0) * strongest(color) * (1 - 0.75 * scene.hiding);
  if scene.hiding == 0 {
    return vec4f(color * (min(level, 1) + 0.5 * white) + 0.6 * white, 0);
  }
  let shown = saturate(color * min(level, 1) + 0.4 * white);
  return vec4f(greyed(shown), strongest(shown) * scene.hiding);
}

@fragment
fn draw_speck(quad: Quad) -> @location(0) vec4f {
  return as_light(quad.color.rgb, quad.color.a * covered(quad.radius - length(quad.offset)));
}

@fragment
fn draw_sprite(quad: Quad) -> @location(0) vec4f {
  let shape = quad.manner & 255u;
  let adds = (quad.manner & 256u) != 0;
  let color = select(greyed(quad.color.rgb), quad.color.rgb, adds || shape >= FIRST_PICTURE);
  var paint: vec4f;
  if shape == BALLOON {
    paint = balloon(quad, color) * quad.color.a;
  } else if shape >= FIRST_PICTURE && shape != BLOCK {
    paint = sticker(quad, shape - FIRST_PICTURE) * vec4f(color, 1) * quad.color.a;
  } else {
    let level = level_of(quad, shape, adds) * quad.color.a;
    if adds || (shape == GLOW && level > 1) {
      return as_light(color, level);
    }
    return vec4f(color, 1) * min(level, 1);
  }
  return select(paint, as_light(paint.rgb, 1), adds);
}
