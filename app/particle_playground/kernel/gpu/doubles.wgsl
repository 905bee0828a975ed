// Floats of 64 bits, which WGSL lacks, worked out in ints and rounded as IEEE 754 says.
// A double is its bits, the low word first, and so is any other number of 64 bits here.

const SIGN = 0x80000000u;
const INFINITY = 0x7ff00000u;
const NAN = vec2u(0u, 0x7ff80000u);

fn wide_add(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x + b.x;
  return vec2u(low, a.y + b.y + u32(low < a.x));
}

fn wide_sub(a: vec2u, b: vec2u) -> vec2u {
  return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn wide_less(a: vec2u, b: vec2u) -> bool {
  return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x));
}

fn wide_zero(a: vec2u) -> bool {
  return (a.x | a.y) == 0u;
}

// By up to 63 places.
fn wide_left(a: vec2u, n: u32) -> vec2u {
  let near = vec2u(a.x << n, (a.y << n) | ((a.x >> 1u) >> (31u - n)));
  return select(near, vec2u(0u, a.x << n), n > 31u);
}

fn wide_right(a: vec2u, n: u32) -> vec2u {
  let near = vec2u((a.x >> n) | ((a.y << 1u) << (31u - n)), a.y >> n);
  return select(near, vec2u(a.y >> n, 0u), n > 31u);
}

// The lowest bit is set if any that was set is lost, so that rounding still knows of it.
fn sticky_right(a: vec2u, count: i32) -> vec2u {
  let n = u32(min(count, 63));
  let kept = wide_right(a, n);
  return vec2u(kept.x | u32(any(wide_left(kept, n) != a)), kept.y);
}

fn wide_leading_zeros(a: vec2u) -> u32 {
  return select(countLeadingZeros(a.y), 32u + countLeadingZeros(a.x), a.y == 0u);
}

fn wide_product(a: u32, b: u32) -> vec2u {
  let first = (a & 0xffffu) * (b >> 16u);
  let second = (a >> 16u) * (b & 0xffffu);
  let ends = vec2u((a & 0xffffu) * (b & 0xffffu), (a >> 16u) * (b >> 16u));
  return wide_add(wide_add(ends, vec2u(first << 16u, first >> 16u)), vec2u(second << 16u, second >> 16u));
}

fn double_abs(a: vec2u) -> vec2u {
  return vec2u(a.x, a.y & ~SIGN);
}

fn double_neg(a: vec2u) -> vec2u {
  return vec2u(a.x, a.y ^ SIGN);
}

fn is_nan(a: vec2u) -> bool {
  return wide_less(vec2u(0u, INFINITY), double_abs(a));
}

fn is_special(a: vec2u) -> bool {
  return (a.y & INFINITY) == INFINITY;
}

fn is_zero(a: vec2u) -> bool {
  return wide_zero(double_abs(a));
}

// The size of a finite double is `digits` × 2 ** (`power` − 62), with bit 62 set unless it is 0.
struct Size {
  power: i32,
  digits: vec2u,
}

fn size_of(a: vec2u) -> Size {
  let biased = (a.y >> 20u) & 0x7ffu;
  let digits = vec2u(a.x, (a.y & 0xfffffu) | (min(biased, 1u) << 20u));
  let n = wide_leading_zeros(digits) - 1u;
  return Size(i32(max(biased, 1u)) - 1013 - i32(n), wide_left(digits, n));
}

// The double nearest to `exact` × 2 ** (`power` − 62); of two that are as near, the even one.
fn rounded(minus: u32, power: i32, exact: vec2u) -> vec2u {
  if wide_zero(exact) {
    return vec2u(0u, minus);
  }
  let n = wide_leading_zeros(exact);
  let top = power + 1 - i32(n);
  if top > 1023 {
    return vec2u(0u, minus | INFINITY);
  }
  let digits = sticky_right(wide_left(exact, n), 1 + max(-1022 - top, 0));
  let kept = wide_right(wide_add(digits, vec2u(511u + ((digits.x >> 10u) & 1u), 0u)), 10u);
  return vec2u(kept.x, minus | (kept.y + (u32(max(top + 1022, 0)) << 20u)));
}

fn double_float(whole: i32) -> vec2u {
  let size = u32(abs(whole));
  let n = countLeadingZeros(size);
  let digits = size << n;
  let high = (u32(whole) & SIGN) | (((1053u - n) << 20u) + (digits >> 11u));
  return select(vec2u(digits << 21u, high), vec2u(), whole == 0);
}

fn double_whole(a: vec2u, rounds_down: bool) -> i32 {
  let size = size_of(a);
  let is_negative = a.y >= SIGN;
  let halves = sticky_right(size.digits, 61 - min(size.power, 30)).x;
  let whole = (halves >> 1u) + (halves & u32(is_negative & rounds_down));
  has_failed |= (size.power > 30) | (whole >= SIGN);
  return select(i32(whole), -i32(whole), is_negative);
}

fn double_int(a: vec2u) -> i32 {
  return double_whole(a, false);
}

fn double_floor(a: vec2u) -> i32 {
  return double_whole(a, true);
}

fn double_add(a: vec2u, b: vec2u) -> vec2u {
  let is_swapped = wide_less(double_abs(a), double_abs(b));
  let large = select(a, b, is_swapped);
  let small = select(b, a, is_swapped);
  if all(large == double_neg(small)) {
    return select(vec2u(), NAN, is_special(large));
  }
  if is_special(large) {
    return large;
  }
  let first = size_of(large);
  let second = size_of(small);
  let lined_up = sticky_right(second.digits, first.power - second.power);
  let sum = select(wide_add(first.digits, lined_up), wide_sub(first.digits, lined_up), (a.y ^ b.y) >= SIGN);
  return rounded(large.y & SIGN, first.power, sum);
}

fn double_sub(a: vec2u, b: vec2u) -> vec2u {
  return double_add(a, double_neg(b));
}

fn double_mul(a: vec2u, b: vec2u) -> vec2u {
  let minus = (a.y ^ b.y) & SIGN;
  if is_special(a) | is_special(b) {
    return select(vec2u(0u, minus | INFINITY), NAN, is_nan(a) | is_nan(b) | is_zero(a) | is_zero(b));
  }
  let p = size_of(a);
  let q = size_of(b);
  let low = wide_product(p.digits.x, q.digits.x);
  let crossed = wide_add(wide_product(p.digits.x, q.digits.y), wide_product(p.digits.y, q.digits.x));
  let middle = wide_add(crossed, vec2u(low.y, 0u));
  let high = wide_add(wide_product(p.digits.y, q.digits.y), vec2u(middle.y, 0u));
  return rounded(minus, p.power + q.power + 2, vec2u(high.x | min(low.x | middle.x, 1u), high.y));
}

fn double_div(a: vec2u, b: vec2u) -> vec2u {
  let minus = (a.y ^ b.y) & SIGN;
  has_failed |= is_zero(b);
  if is_special(a) | is_special(b) {
    let is_unknown = is_nan(a) | is_nan(b) | (is_special(a) & is_special(b));
    return select(vec2u(0u, minus | select(0u, INFINITY, is_special(a))), NAN, is_unknown);
  }
  let p = size_of(a);
  let q = size_of(b);
  var rest = p.digits;
  var quotient = vec2u();
  for (var n = 0; n < 56; n++) {
    let goes = !wide_less(rest, q.digits);
    rest = wide_left(select(rest, wide_sub(rest, q.digits), goes), 1u);
    quotient = wide_left(vec2u(quotient.x | u32(goes), quotient.y), 1u);
  }
  return rounded(minus, p.power - q.power + 6, vec2u(quotient.x | u32(!wide_zero(rest)), quotient.y));
}

fn double_sqrt(a: vec2u) -> vec2u {
  has_failed |= double_lt(a, vec2u());
  if is_special(a) | is_zero(a) {
    return a;
  }
  let size = size_of(a);
  var digits = wide_left(size.digits, u32(size.power & 1));
  var rest = vec2u();
  var twice_root = vec2u();
  for (var n = 0; n < 56; n++) {
    rest = wide_add(wide_left(rest, 2u), vec2u(digits.y >> 30u, 0u));
    digits = wide_left(digits, 2u);
    let trial = wide_add(wide_left(twice_root, 1u), vec2u(1u, 0u));
    let goes = !wide_less(rest, trial);
    rest = select(rest, wide_sub(rest, trial), goes);
    twice_root = wide_left(vec2u(twice_root.x | u32(goes), twice_root.y), 1u);
  }
  return rounded(0u, (size.power >> 1u) + 6, vec2u(twice_root.x | u32(!wide_zero(rest)), twice_root.y));
}

fn double_eq(a: vec2u, b: vec2u) -> bool {
  return (all(a == b) & !is_nan(a)) | (is_zero(a) & is_zero(b));
}

// Bits that are in the same order as the doubles.
fn ranked(a: vec2u) -> vec2u {
  return select(double_neg(a), ~a, a.y >= SIGN);
}

fn double_lt(a: vec2u, b: vec2u) -> bool {
  return wide_less(ranked(a), ranked(b)) & !(is_nan(a) | is_nan(b) | (is_zero(a) & is_zero(b)));
}

fn double_ne(a: vec2u, b: vec2u) -> bool {
  return !double_eq(a, b);
}

fn double_gt(a: vec2u, b: vec2u) -> bool {
  return double_lt(b, a);
}

fn double_le(a: vec2u, b: vec2u) -> bool {
  return double_lt(a, b) | double_eq(a, b);
}

fn double_ge(a: vec2u, b: vec2u) -> bool {
  return double_le(b, a);
}

fn double_min(a: vec2u, b: vec2u) -> vec2u {
  return select(a, b, double_lt(b, a));
}

fn double_max(a: vec2u, b: vec2u) -> vec2u {
  return select(a, b, double_lt(a, b));
}
