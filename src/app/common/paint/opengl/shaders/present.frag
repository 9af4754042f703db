#version 300 es
// The finished picture, a little darker towards its corners.

precision highp float;

uniform sampler2D picture;
// How much of the texture it takes up.
uniform vec2 share;

in vec2 v_corner;

out vec4 colour;

void main() {
    vec3 drawn = texture(picture, (v_corner * 0.5 + 0.5) * share).rgb;
    colour = vec4(drawn * (1.0 - 0.3 * smoothstep(0.5, 2.0, dot(v_corner, v_corner))), 1.0);
}
