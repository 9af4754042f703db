#version 300 es
// Places one instance of a mesh. The attributes are `Vertex` and `Instance` of `scene::diorama`.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec2 inward;
layout(location = 4) in float is_wall;
layout(location = 5) in vec3 centre;
layout(location = 6) in vec3 size;
layout(location = 7) in float opacity;
layout(location = 8) in float flash;
layout(location = 9) in float rank;

uniform mat4 camera;
uniform vec3 eye;
uniform mat3 turn;
uniform vec4 window;
uniform float band;
uniform float roundness;

out vec3 v_place;
out vec3 v_normal;
out vec2 v_uv;
out vec2 v_across_band;
out float v_bands_deep;
out float v_is_wall;
out float v_frontness;
out float v_opacity;
out float v_flash;

// Of the way to the eye. It decides between two in one plane, and keeps a wall behind its neighbour's face.
const float PULL = 0.0008;

void main() {
    v_place = centre + turn * (position * size);
    v_normal = turn * (normal + (1.0 - is_wall) * roundness * vec3(position.xy, 0.0));
    v_uv = window.xy + uv * window.zw;

    float solid = max(length(inward * size.xy), 0.001);
    float width = min(band, solid);
    v_across_band = inward * window.zw * width / solid;
    v_bands_deep = (0.5 - position.z) * size.z / width;

    v_is_wall = is_wall;
    v_frontness = position.z + 0.5;
    v_opacity = opacity;
    v_flash = flash;
    gl_Position = camera * vec4(mix(v_place, eye, PULL * (rank + 1.0 - is_wall)), 1.0);
}
