// Python's arithmetic on ints. What would raise an error sets `has_failed`, and goes on.

var<private> has_failed: bool;

// It keeps the shader's compiler from working out, and refusing, a constant that wraps.
fn opaque(value: i32) -> i32 {
  return value;
}

fn shift(count: i32) -> u32 {
  has_failed |= u32(count) > 31u;
  return u32(count);
}

fn floordiv(a: i32, b: i32) -> i32 {
  has_failed |= b == 0;
  let quotient = a / b;
  return quotient - i32((quotient * b != a) & ((a ^ b) < 0));
}

fn modulo(a: i32, b: i32) -> i32 {
  return a - floordiv(a, b) * b;
}

fn add_bytes(a: i32, b: i32) -> i32 {
  let places = vec4u(0u, 8u, 16u, 24u);
  let full = vec4u(255u);
  let sums = ((vec4u(u32(a)) >> places) & full) + ((vec4u(u32(b)) >> places) & full);
  let placed = min(sums, full) << places;
  return i32(placed.x | placed.y | placed.z | placed.w);
}

// How many numbers a range has.
fn turns(start: i32, stop: i32, stride: i32) -> u32 {
  has_failed |= stride == 0;
  let first = select(stop, start, stride > 0);
  let last = select(start, stop, stride > 0);
  return select(0u, (u32(last - first) - 1u) / u32(abs(stride)) + 1u, (first < last) & (stride != 0));
}

// `place` is where an array starts in its buffer, and its length, both in items.
fn item(place: vec2i, index: i32) -> u32 {
  let is_inside = u32(index) < u32(place.y);
  has_failed |= !is_inside;
  return u32(place.x + select(0, index, is_inside));
}

// Items of 8 and 16 bits share words, so they are changed by atomics, as is what turns gather into.

fn word_of(at: u32, bits: u32) -> u32 {
  return at / (32u / bits);
}

fn first_bit(at: u32, bits: u32) -> u32 {
  return at % (32u / bits) * bits;
}

fn signed_in(word: i32, at: u32, bits: u32) -> i32 {
  return (word << (32u - bits - first_bit(at, bits))) >> (32u - bits);
}

fn unsigned_in(word: i32, at: u32, bits: u32) -> i32 {
  return (word >> first_bit(at, bits)) & i32(0xffffffffu >> (32u - bits));
}

fn placed(value: i32, at: u32, bits: u32) -> i32 {
  return (value & i32(0xffffffffu >> (32u - bits))) << first_bit(at, bits);
}

// Each looks first, as many turns set the same flag, and an atomic would make them queue.
fn gather_or(at: u32, bits: u32, value: i32) {
  let ones = placed(value, at, bits);
  if (ones & ~atomicLoad(&common_words[word_of(at, bits)])) != 0 {
    atomicOr(&common_words[word_of(at, bits)], ones);
  }
}

fn gather_and(at: u32, bits: u32, value: i32) {
  let zeros = placed(~value, at, bits);
  if (zeros & atomicLoad(&common_words[word_of(at, bits)])) != 0 {
    atomicAnd(&common_words[word_of(at, bits)], ~zeros);
  }
}

fn gather_xor(at: u32, bits: u32, value: i32) {
  atomicXor(&common_words[word_of(at, bits)], placed(value, at, bits));
}

fn put(at: u32, bits: u32, value: i32) {
  gather_or(at, bits, value);
  gather_and(at, bits, value);
}
