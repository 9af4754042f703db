#version 300 es
// The solid parts of a mesh, lit by the sky, the sun and the nearest lights.

precision highp float;
precision highp sampler2DShadow;

const int MOST_LIGHTS = 16;
const vec3 SKY = vec3(0.27, 0.28, 0.42);
const vec3 UNDERFOOT = vec3(0.22, 0.19, 0.30);
const vec3 SUNLIGHT = vec3(1.02, 0.98, 0.84);

uniform sampler2D picture;
uniform sampler2DShadow shadows;
uniform mat4 sun_camera;
uniform vec3 to_sun;
uniform float shadow_cell;
uniform vec3 up;
uniform vec3 eye;
uniform float furthest;
uniform float gloom;
uniform vec3 night;
uniform int light_count;
// Each with its reach.
uniform vec4 light_places[MOST_LIGHTS];
uniform vec3 light_colours[MOST_LIGHTS];
// How bright it is with no light at all.
uniform float own_light;

in vec3 v_place;
in vec3 v_normal;
in vec2 v_uv;
in vec2 v_across_band;
in float v_bands_deep;
in float v_is_wall;
in float v_frontness;
in float v_opacity;
in float v_flash;

out vec4 colour;

float sunshine(vec3 normal) {
    vec3 off_the_surface = v_place + (normal * 1.5 + to_sun) * shadow_cell;
    vec3 seen = (sun_camera * vec4(off_the_surface, 1.0)).xyz;
    vec3 at = seen * 0.5 + 0.5;
    vec2 aside = vec2(1.1, -0.4) / vec2(textureSize(shadows, 0));
    float sum = texture(shadows, at + vec3(aside, 0.0));
    sum += texture(shadows, at - vec3(aside, 0.0));
    sum += texture(shadows, at + vec3(-aside.y, aside.x, 0.0));
    sum += texture(shadows, at - vec3(-aside.y, aside.x, 0.0));
    float beyond_the_map = smoothstep(0.9, 1.0, max(abs(seen.x), abs(seen.y)));
    return mix(sum / 4.0, 1.0, beyond_the_map);
}

vec3 lamplight(vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < light_count; index++) {
        vec3 to_light = light_places[index].xyz - v_place;
        float gap = length(to_light);
        float nearness = max(1.0 - gap / light_places[index].w, 0.0);
        float facing = 0.35 + 0.65 * max(dot(normal, to_light) / max(gap, 0.001), 0.0);
        sum += light_colours[index] * nearness * nearness * facing;
    }
    return sum;
}

void main() {
    // A wall shows the band along the outline, forwards and backwards in turn. The outermost of that is a dark line or
    // a highlight, which would make stripes.
    float across = mix(0.36, 0.9, abs(fract(v_bands_deep * 0.5 + 0.5) * 2.0 - 1.0));
    vec4 paint = texture(picture, v_uv + v_across_band * across, -0.6);
    if (v_is_wall < 0.5 && paint.a < 0.5) {
        discard;
    }
    vec3 own = paint.rgb / max(paint.a, 0.01);
    // Squaring stands in for sRGB's curve, so that lights add up as they do in the world.
    own *= own;

    vec3 normal = normalize(v_normal);
    vec3 light = mix(UNDERFOOT, SKY, dot(normal, up) * 0.5 + 0.5);
    light += SUNLIGHT * max(dot(normal, to_sun), 0.0) * sunshine(normal);
    light *= mix(1.0, mix(0.45, 1.0, v_frontness), v_is_wall);
    light *= clamp(1.0 + v_place.z / gloom, 0.12, 1.0);
    // A little of a lamp's light shows even on black. What is bright by itself takes less, or it would be washed out.
    float takes = pow(max(1.0 - own_light, 0.0), 1.5);
    vec3 lit = own * max(light, own_light * (1.0 - 0.6 * v_is_wall)) + (own * 1.3 + 0.04) * lamplight(normal) * takes;

    vec3 shown = mix(sqrt(lit), vec3(1.0), 0.85 * v_flash);
    shown = mix(shown, night, smoothstep(0.65 * furthest, furthest, distance(v_place, eye)));
    colour = vec4(min(shown, 1.0), 1.0) * v_opacity;
}
