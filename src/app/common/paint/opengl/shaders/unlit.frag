#version 300 es
// A picture as it was painted.

precision highp float;

uniform sampler2D picture;
// What has this much alpha or more is left out, since it is drawn as solid.
uniform float solid_from;
uniform vec4 tint;

in vec2 v_uv;
in float v_opacity;

out vec4 colour;

void main() {
    vec4 paint = texture(picture, v_uv, -0.6);
    colour = paint.a < solid_from ? paint * tint * v_opacity : vec4(0.0);
}
