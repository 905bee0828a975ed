// Bloom: whatever gives light is halved in size again and again, and the sizes are added back up.

// However many sparks lie on a pixel. Or a burst would begin with a flash that filled the screen.
const BRIGHTEST_BLOOM = 2.0;
const CELL_BLOOM = 1.6;  // times the root of a cell's glow

@fragment
fn pick_out(spot: Spot) -> @location(0) vec4f {
  let over = look_up(particles, spot.share);
  let share = place_of(spot) / scene.world;
  let cell = vec2u(min(share * scene.world, scene.world - 1));
  let color = look_up(colors, share).rgb;
  let glow = min(CELL_BLOOM * sqrt(glow_of(textureLoad(optics, cell, 0).r)), 2.0);
  let given = max(over.rgb - over.a, vec3f()) + color * color * glow * (1 - over.a);
  return vec4f(given * BRIGHTEST_BLOOM / max(strongest(given), BRIGHTEST_BLOOM), 0);
}

// The mean of four samples, each some texels away on a diagonal.
fn around(share: vec2f, texels: f32) -> vec4f {
  let way = texels / vec2f(textureDimensions(bloom));
  let other = vec2f(way.x, -way.y);
  return (look_up(bloom, share + way) + look_up(bloom, share - way)
    + look_up(bloom, share + other) + look_up(bloom, share - other)) / 4;
}

@fragment
fn shrink(spot: Spot) -> @location(0) vec4f {
  return 0.25 * look_up(bloom, spot.share) + 0.75 * around(spot.share, 1);
}

@fragment
fn swell(spot: Spot) -> @location(0) vec4f {
  return around(spot.share, 0.6);
}
