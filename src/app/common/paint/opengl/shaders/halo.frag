#version 300 es
// The glow in the air round a light. With no alpha, it is added to what is there.

precision highp float;

uniform vec3 glow;

in vec2 v_corner;

out vec4 colour;

void main() {
    float nearness = max(1.0 - length(v_corner), 0.0);
    colour = vec4(glow * nearness * nearness * nearness, 0.0);
}
