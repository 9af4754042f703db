#version 300 es
// Only the depth of a mesh's solid parts.

precision highp float;

uniform sampler2D picture;

in vec2 v_uv;
in float v_is_wall;

void main() {
    if (texture(picture, v_uv).a < 0.5 && v_is_wall < 0.5) {
        discard;
    }
}
