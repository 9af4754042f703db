#version 300 es
// A square with no buffer behind it, drawn as a strip of four corners.

// In clip space.
uniform vec4 middle;
uniform vec2 half_size;

out vec2 v_corner;

void main() {
    v_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = middle + vec4(v_corner * half_size, 0.0, 0.0);
}
