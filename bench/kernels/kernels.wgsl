// The algorithms of kernels.cpp, written by hand. Binding 1 is a kernel's result, and 2 and 3 are its inputs.
const group_size = 256u;
const tile = 16u;
const samples = 4093u;
const dot_groups = 1024u;

struct Parameters { n: u32, seed: u32, scale: f32 }

@group(0) @binding(0) var<uniform> p: Parameters;
@group(0) @binding(1) var<storage, read_write> result: array<f32>;
@group(0) @binding(1) var<storage, read_write> counted: array<u32>;
@group(0) @binding(1) var<storage, read_write> bins: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read> a: array<f32>;
@group(0) @binding(2) var<storage, read> values: array<u32>;
@group(0) @binding(2) var<storage, read> bodies: array<vec4f>;
@group(0) @binding(3) var<storage, read> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> totals: array<u32>;

var<workgroup> left: array<f32, group_size>;
var<workgroup> right: array<f32, group_size>;
var<workgroup> sums: array<u32, group_size>;
var<workgroup> counts: array<atomic<u32>, group_size>;

// A long range is dispatched as rows of this many groups, since one dimension holds only 65,535.
const row_groups = 32768u;

fn linear(id: vec3u) -> u32 { return id.y * row_groups * group_size + id.x; }

fn random(at: u32) -> f32 {
  let bits = (at + p.seed) * 2654435761u;
  return f32(((bits ^ (bits >> 15)) * 2246822519u) >> 16) * (p.scale / 65536);
}

@compute @workgroup_size(group_size) fn random_f32(@builtin(global_invocation_id) id: vec3u) {
  if linear(id) < p.n { result[linear(id)] = random(linear(id)); }
}

@compute @workgroup_size(group_size) fn random_u32(@builtin(global_invocation_id) id: vec3u) {
  if linear(id) < p.n { counted[linear(id)] = u32(random(linear(id))); }
}

@compute @workgroup_size(group_size) fn pick_f32(@builtin(global_invocation_id) id: vec3u) {
  if id.x < samples { result[id.x] = a[id.x * 1000003u % p.n]; }
}

@compute @workgroup_size(group_size) fn pick_u32(@builtin(global_invocation_id) id: vec3u) {
  if id.x < samples { result[id.x] = f32(values[id.x * 1000003u % p.n]); }
}

@compute @workgroup_size(group_size) fn triad(@builtin(global_invocation_id) id: vec3u) {
  let i = linear(id);
  if i < p.n { result[i] = a[i] + 3 * b[i]; }
}

fn store_group_sum(sum: f32, me: u32, group: u32) {
  left[me] = sum;
  for (var half = group_size / 2; half > 0; half /= 2) {
    workgroupBarrier();
    if me < half { left[me] += left[me + half]; }
  }
  if me == 0 { result[group] = left[0]; }
}

@compute @workgroup_size(group_size)
fn dot_product(@builtin(local_invocation_index) me: u32, @builtin(workgroup_id) group: vec3u) {
  var sum = 0f;
  for (var i = group.x * group_size + me; i < p.n; i += dot_groups * group_size) { sum += a[i] * b[i]; }
  store_group_sum(sum, me, group.x);
}

@compute @workgroup_size(group_size) fn fold(@builtin(local_invocation_index) me: u32) {
  var sum = 0f;
  for (var i = me; i < p.n; i += group_size) { sum += a[i]; }
  store_group_sum(sum, me, 0);
}

@compute @workgroup_size(32, 8) fn naive_product(@builtin(global_invocation_id) id: vec3u) {
  var sum = 0f;
  for (var k = 0u; k < p.n; k++) { sum += a[id.y * p.n + k] * b[k * p.n + id.x]; }
  result[id.y * p.n + id.x] = sum;
}

@compute @workgroup_size(tile, tile)
fn tiled_product(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) me: vec3u) {
  var sum = 0f;
  for (var start = 0u; start < p.n; start += tile) {
    left[me.y * tile + me.x] = a[id.y * p.n + start + me.x];
    right[me.y * tile + me.x] = b[(start + me.y) * p.n + id.x];
    workgroupBarrier();
    for (var k = 0u; k < tile; k++) { sum += left[me.y * tile + k] * right[k * tile + me.x]; }
    workgroupBarrier();
  }
  result[id.y * p.n + id.x] = sum;
}

@compute @workgroup_size(32, 8) fn stencil(@builtin(global_invocation_id) id: vec3u) {
  let pitch = p.n + 2;
  let centre = (id.y + 1) * pitch + id.x + 1;
  let around = a[centre - pitch] + a[centre - 1] + a[centre + 1] + a[centre + pitch];
  result[id.y * p.n + id.x] = 0.5 * a[centre] + 0.125 * around;
}

@compute @workgroup_size(group_size) fn clear(@builtin(local_invocation_index) me: u32) {
  if me < p.n { counted[me] = 0; }
}

// Work-group memory starts as zero in WGSL.
@compute @workgroup_size(group_size)
fn histogram(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) me: u32) {
  for (var i = id.x; i < p.n; i += p.n / 64) { atomicAdd(&counts[values[i]], 1); }
  workgroupBarrier();
  atomicAdd(&bins[me], atomicLoad(&counts[me]));
}

@compute @workgroup_size(group_size)
fn scan(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) me: u32) {
  let i = linear(id);
  var sum = 0u;
  if i < p.n { sum = values[i]; }
  for (var step = 1u; step < group_size; step *= 2) {
    sums[me] = sum;
    workgroupBarrier();
    if me >= step { sum += sums[me - step]; }
    workgroupBarrier();
  }
  if i < p.n { counted[i] = sum; }
  if me == group_size - 1 && i - me < p.n { totals[i / group_size] = sum; }
}

@compute @workgroup_size(group_size) fn carry(@builtin(global_invocation_id) id: vec3u) {
  let i = linear(id);
  if i + group_size < p.n { counted[i + group_size] += values[i / group_size]; }
}

@compute @workgroup_size(group_size) fn n_body(@builtin(global_invocation_id) id: vec3u) {
  let me = bodies[id.x].xyz;
  var pull = vec3f();
  for (var j = 0u; j < p.n; j++) {
    let other = bodies[j];
    let d = other.xyz - me;
    let inverse = inverseSqrt(dot(d, d) + 0.01);
    pull += d * (other.w * inverse * inverse * inverse);
  }
  result[id.x] = dot(pull, pull);
}

@compute @workgroup_size(32, 8) fn mandelbrot(@builtin(global_invocation_id) id: vec3u) {
  let re = f32(id.x) * p.scale - 2;
  let im = f32(id.y) * p.scale - 1.5;
  var x = 0f;
  var y = 0f;
  var count = 0u;
  for (; count < 256 && x * x + y * y <= 4; count++) {
    let next = x * x - y * y + re;
    y = 2 * x * y + im;
    x = next;
  }
  counted[id.y * p.n + id.x] = count;
}
