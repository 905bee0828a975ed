// The finished picture: the cells, the light on them, reflections, the particles and their bloom.

const AIR_GLOW = 0.5;     // of the light that arrives, what shows in the air
const GIVEN_BACK = 4.5;   // and on a surface, times its colour and its catch
const BLOOM_SHARE = 0.2;  // of each of its sizes
const TILE_CELLS = 8.0;
const FORESHORTENING = 0.1;  // these are as in render/reflections.py
const RIPPLE_TICKS = 64.0;
const MIRRORED = 220.0;      // for each unit of light that a cell of the sky gives

// Cells keep their square edges, with one pixel of smoothing. Only flames and vapour are soft.
fn cell_share(place: vec2f) -> vec2f {
  let near = textureGather(0, optics, linear, place / scene.world);
  let is_air = (medium_of(near.x) | medium_of(near.y) | medium_of(near.z) | medium_of(near.w)) == AIR;
  let edge = (fract(place - 0.5) - 0.5) * select(max(scene.zoom, 1), 1, is_air);
  return (floor(place - 0.5) + 1 + clamp(edge, vec2f(-0.5), vec2f(0.5))) / scene.world;
}

fn reflection(place: vec2f) -> vec3f {
  let surface = f32(lakes[u32(place.x / TILE_CELLS)]);
  let y = surface - (place.y - surface - 1) / FORESHORTENING;
  if y < 0 || y >= surface {
    return vec3f();
  }
  let x = place.x + 4 * sin(TURN * (place.y * 0.62 + fract(scene.tick / RIPPLE_TICKS)));
  var sum = vec3f();
  for (var n = 0; n < 6; n++) {
    sum += look_up(sparkle, light_share(vec2f(x + f32(n % 3 - 1) * 2.5, y + f32(n / 3) * 3))).rgb;
  }
  let mirrored = sum * MIRRORED / (6 * scene.step * scene.step);
  return scene.glow * mirrored / (1 + strongest(mirrored));
}

// Less than one level of the screen's, which hides the steps in a faint glow.
fn dither(pixel: vec2f) -> f32 {
  return (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) * 0.9 / 255;
}

@fragment
fn compose(spot: Spot) -> @location(0) vec4f {
  let place = clamp(place_of(spot), vec2f(), scene.world - 0.01);
  let share = cell_share(place);
  let cell = look_up(colors, share);
  let over = textureLoad(particles, vec2u(spot.pixel.xy), 0);
  let cover = select(1, look_up(optics, share).g, scene.is_transparent != 0);
  var under = cell.rgb;
  var bloomed = vec3f();
  if scene.is_lit != 0 && cover == 1 {  // any glow in bare air would tint the page behind
    let arriving = look_up(light, light_share(place)).rgb;
    under += arriving * (AIR_GLOW * (1 - strongest(cell.rgb)) + cell.rgb * cell.a * GIVEN_BACK);
    if medium_of(textureLoad(optics, vec2u(place), 0).r) == MIRROR {
      under += reflection(place);
    }
    bloomed = around(spot.share, 0.6).rgb * BLOOM_SHARE * scene.glow;
  }
  let sharp = saturate(under) * (1 - over.a) + over.rgb;
  let color = 1 - (1 - saturate(sharp)) * exp(-bloomed);
  let alpha = mix(cover, 1, over.a);
  return vec4f(clamp(color + dither(spot.pixel.xy), vec3f(), vec3f(alpha)), alpha);
}
