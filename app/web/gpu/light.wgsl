// Light and shadow. Parallel rays cross the whole world in every direction, picking up the light
// of what they pass through and losing it at walls. So the cost is the same for any number of lights.

const DIRECTIONS = 128u;
const REACH_CELLS = 110.0;  // over which a ray fades by e
const SEEP_CELLS = 14.0;    // the same, inside the wall that has stopped it
const GAIN = 1100.0;        // what arrives, in a world where every cell gives 1
const SPARK_SHARE = 0.12;   // of the particles' light; their bloom is the rest
const CLEAR_LOSS = 0.05;    // of a ray, in each cell
const VAPOUR_LOSS = 0.12;   // times the cell's catch
const WARMTH = vec3f(1, 0.36, 0);  // without which red embers would light the night purple
const FLASH_CELLS = 130.0;
const TALLY_STEPS = 16384.0;
const BRIGHTEST_RAY = 1000.0;  // all directions together still fit a tally

// A wall anywhere in a texel fills it, so that one a cell thick lets nothing through.
@fragment
fn gather(spot: Spot) -> @location(0) vec4f {
  let texel = vec2u(spot.pixel.xy);
  let step = u32(scene.step);
  let end = min((texel + 1) * step, vec2u(scene.world));
  var given = textureLoad(sparkle, texel, 0).rgb * SPARK_SHARE;
  var loss = 0.0;
  for (var y = texel.y * step; y < end.y; y++) {
    for (var x = texel.x * step; x < end.x; x++) {
      let optic = textureLoad(optics, vec2u(x, y), 0).r;
      if medium_of(optic) == WALL {
        return vec4f(0, 0, 0, 1);
      }
      let color = textureLoad(colors, vec2u(x, y), 0);
      given += mix(color.rgb * color.rgb, strongest(color.rgb) * WARMTH, 0.45) * glow_of(optic);
      let is_open = medium_of(optic) == AIR || glow_of(optic) > 0;
      loss += select(CLEAR_LOSS, VAPOUR_LOSS * color.a, is_open);
    }
  }
  return vec4f(given / (scene.step * scene.step), 1 - exp(-loss / scene.step));
}

// Steep rays and shallow ones have tallies of their own, so that neighbours write side by side.
fn tally_at(texel: vec2i, size: vec2i, is_steep: bool) -> i32 {
  return 3 * select(size.y * (size.x + texel.x) + texel.y, texel.y * size.x + texel.x, is_steep);
}

// A ray that leaves by one side starts afresh at the other, so each texel meets one of each direction.
@compute @workgroup_size(64)
fn sweep(@builtin(global_invocation_id) ray: vec3u) {
  let angle = (f32(ray.y) + 0.5) * TURN / f32(DIRECTIONS);
  let size = vec2i(textureDimensions(sources));
  let is_steep = abs(sin(angle)) > abs(cos(angle));
  let way = select(vec2f(cos(angle), sin(angle)), vec2f(sin(angle), cos(angle)), is_steep);
  let extent = select(size, size.yx, is_steep);  // like `way`: along the ray, then across it
  if i32(ray.x) >= extent.y {
    return;
  }
  let stride = scene.step / abs(way.x);
  let slope = way.y / abs(way.x);
  let kept = exp(-stride / REACH_CELLS);
  let seeping = exp(-stride / SEEP_CELLS);
  let stagger = fract(f32(ray.y) * 0.618034);
  var beam = vec3f();
  var seep = vec3f();
  var lap = 0;
  for (var n = 0; n < extent.x; n++) {
    let across = i32(ray.x) + i32(floor(f32(n) * slope + stagger)) + extent.x * extent.y;
    if across / extent.y != lap {
      lap = across / extent.y;
      beam = vec3f();
      seep = vec3f();
    }
    let at = vec2i(select(n, extent.x - 1 - n, way.x < 0), across % extent.y);
    let texel = select(at, at.yx, is_steep);
    let source = textureLoad(sources, texel, 0);
    seep = select(vec3f(), seep * seeping + beam, source.a == 1);
    beam = beam * kept * (1 - source.a) + source.rgb * GAIN * (1 - kept);
    let arriving = vec3u(min(beam + seep, vec3f(BRIGHTEST_RAY)) * TALLY_STEPS);
    if any(arriving > vec3u(16)) {
      let tally = tally_at(texel, size, is_steep);
      atomicAdd(&tallies[tally], arriving.r);
      atomicAdd(&tallies[tally + 1], arriving.g);
      atomicAdd(&tallies[tally + 2], arriving.b);
    }
  }
}

fn sum_at(tally: i32) -> vec3f {
  return vec3f(f32(sums[tally]), f32(sums[tally + 1]), f32(sums[tally + 2]));
}

// Blurs the rays together, but not across a wall's face. Many lights together level off.
@fragment
fn settle(spot: Spot) -> @location(0) vec4f {
  let size = vec2i(textureDimensions(sources));
  let own = vec2i(spot.pixel.xy);
  let is_wall = textureLoad(sources, own, 0).a == 1;
  var total = vec4f();
  for (var dy = -1; dy <= 1; dy++) {
    for (var dx = -1; dx <= 1; dx++) {
      let texel = clamp(own + vec2i(dx, dy), vec2i(), size - 1);
      if (textureLoad(sources, texel, 0).a == 1) == is_wall {
        total += vec4f(sum_at(tally_at(texel, size, true)) + sum_at(tally_at(texel, size, false)), 1);
      }
    }
  }
  let away = (spot.pixel.xy * scene.step - scene.flash_at) / FLASH_CELLS;
  let flash = scene.flash / (1 + dot(away, away));
  let mean = total.rgb / (total.a * TALLY_STEPS * f32(DIRECTIONS));
  let amount = mean * pow(strongest(mean) + 0.01, -0.3) + flash;  // the eye makes much of a little
  return vec4f(scene.glow * amount / (1 + amount), 1);
}
