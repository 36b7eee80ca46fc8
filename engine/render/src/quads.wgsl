// Every instance is a parallelogram in clip space. Colours are premultiplied.

struct Instance {
    @location(0) corner: vec2f,
    @location(1) sides: vec4f,
    // Its pixels in the texture: left, top, width, height.
    @location(2) source: vec4u,
    @location(3) color: vec4f,
    // Fisheye power, whirl in radians, and pixelation's cells across and down. For a line: its length and half its width.
    @location(4) warp: vec4f,
    // Mosaic count, hue shift, brightness, and screen pixels per texture pixel where a bitmap is enlarged.
    @location(5) look: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) at: vec2f,
    @location(1) @interpolate(flat, either) source: vec4f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) warp: vec4f,
    @location(4) @interpolate(flat, either) look: vec4f,
}

@group(0) @binding(0) var page: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

@vertex
fn place(@builtin(vertex_index) index: u32, quad: Instance) -> Fragment {
    let at = vec2f(f32(index & 1u), f32(index >> 1u));
    let position = quad.corner + quad.sides.xy * at.x + quad.sides.zw * at.y;
    return Fragment(vec4f(position, 0.0, 1.0), at, vec4f(quad.source), quad.color, quad.warp, quad.look);
}

// Enlarged bitmaps keep square pixels, blending only across the one screen pixel at each edge.
// A sharpness of 1000 takes the nearest pixel, and the earlier one of two that are equally near.
fn read(in: Fragment, at: vec2f) -> vec4f {
    let texel = clamp(at * in.source.zw - 0.5, vec2f(0.0), in.source.zw - 1.0);
    let crisp = floor(texel) + saturate((fract(texel) - 0.5) * in.look.w + 0.5 - floor(in.look.w / 1000.0) * 4.0);
    return textureSampleLevel(page, smoothly, (in.source.xy + crisp + 0.5) / vec2f(textureDimensions(page)), 0.0);
}

@fragment
fn plain(in: Fragment) -> @location(0) vec4f {
    return read(in, in.at) * in.color;
}

@fragment
fn line(in: Fragment) -> @location(0) vec4f {
    let reach = in.warp.y + 0.5;
    let point = in.at * vec2f(in.warp.x + 2.0 * reach, 2.0 * reach) - reach;
    return in.color * saturate(reach - length(point - vec2f(clamp(point.x, 0.0, in.warp.x), 0.0)));
}

fn shift_hue(rgb: vec3f, shift: f32) -> vec3f {
    var value = max(rgb.r, max(rgb.g, rgb.b));
    let spread = max(value - min(rgb.r, min(rgb.g, rgb.b)), 1e-6);
    var saturation = spread / max(value, 1e-6);
    var sixths = 4.0 + (rgb.r - rgb.g) / spread;
    if value == rgb.r {
        sixths = (rgb.g - rgb.b) / spread;
    } else if value == rgb.g {
        sixths = 2.0 + (rgb.b - rgb.r) / spread;
    }
    // Greys and blacks get a little colour first, so that the effect shows on them too.
    if value < 0.055 {
        sixths = 0.0;
        saturation = 1.0;
        value = 0.055;
    } else if saturation < 0.09 {
        sixths = 0.0;
        saturation = 0.09;
    }
    let phase = (vec3f(5.0, 3.0, 1.0) + fract(sixths / 6.0 + shift) * 6.0) % 6.0;
    return value - value * saturation * saturate(min(phase, 4.0 - phase));
}

// The same sums as `Effects` in the engine.
@fragment
fn effects(in: Fragment) -> @location(0) vec4f {
    var at = in.at;
    if in.look.x > 1.0 {
        at = fract(at * in.look.x);
    }
    if in.warp.z > 0.0 {
        at = (floor(at * in.warp.zw) + 0.5) / in.warp.zw;
    }
    if in.warp.y != 0.0 {
        let out = at - 0.5;
        let nearness = max(1.0 - length(out) * 2.0, 0.0);
        let angle = in.warp.y * nearness * nearness;
        at = 0.5 + vec2f(cos(angle) * out.x + sin(angle) * out.y, cos(angle) * out.y - sin(angle) * out.x);
    }
    if in.warp.x != 1.0 {
        let out = (at - 0.5) * 2.0;
        let distance = max(length(out), 1e-6);
        at = 0.5 + out / distance * 0.5 * pow(min(distance, 1.0), in.warp.x) * max(distance, 1.0);
    }
    var color = read(in, at);
    if (in.look.y != 0.0 || in.look.z != 0.0) && color.a > 0.0 {
        var rgb = saturate(color.rgb / color.a);
        if in.look.y != 0.0 {
            rgb = shift_hue(rgb, in.look.y);
        }
        color = vec4f(saturate(rgb + in.look.z) * color.a, color.a);
    }
    return color * in.color;
}
