// Copies a texture over the whole viewport.

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) at: vec2f,
}

@group(0) @binding(0) var stage: texture_2d<f32>;

@vertex
fn place(@builtin(vertex_index) index: u32) -> Fragment {
    let at = 2.0 * vec2f(f32(index & 1u), f32(index >> 1u));
    return Fragment(vec4f(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.0, 1.0), at * vec2f(textureDimensions(stage)));
}

@fragment
fn copy(in: Fragment) -> @location(0) vec4f {
    return textureLoad(stage, vec2i(in.at), 0);
}
