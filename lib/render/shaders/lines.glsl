/* Lines, with soft edges. It needs no other file.
 *
 * Begin with "#version 330 core" or "#version 300 es", and define VERTEX for the vertex stage.
 * Draw one instance for each pair of bpt_line_vertex, as a strip of vertices 0 to 3, with blending
 * ONE, ONE, no culling, and depth tested but not written. */
#ifdef GL_ES
precision highp float;
precision highp int;
#endif

#ifdef VERTEX
uniform mat4 modelViewMatrix; /* From the frame's positions to the eye's space. */
uniform mat4 projectionMatrix;
uniform vec2 viewport; /* In pixels. */
uniform float gain;    /* 1, or 1 - skin_opacity for the pass behind the skin. */

layout(location = 0) in vec3 first_position;
layout(location = 1) in vec3 first_colour;
layout(location = 2) in vec3 last_position;
layout(location = 3) in vec3 last_colour;

out vec3 light;
out float aside; /* From -1 at one edge to 1 at the other. */

/* A line is one pixel wide in a picture of this height. */
const float LINE_PICTURE_PIXELS = 1000.0;
/* Nothing is clipped for being far away. */
const float FARTHEST = 0.999999;

/* The end in normalised device coordinates, moved up to the near plane if it is behind that. */
vec3 visible_end(vec4 end, vec4 other)
{
    float ahead = end.z + end.w, other_ahead = other.z + other.w;
    if (ahead < 0.0) end = mix(end, other, ahead / (ahead - other_ahead));
    return vec3(end.xy / end.w, clamp(end.z / end.w, -FARTHEST, FARTHEST));
}

void main()
{
    vec4 a = projectionMatrix * (modelViewMatrix * vec4(first_position, 1.0));
    vec4 b = projectionMatrix * (modelViewMatrix * vec4(last_position, 1.0));
    vec3 first = visible_end(a, b), last = visible_end(b, a);
    vec2 run = (last.xy - first.xy) * viewport;
    float width = viewport.y / LINE_PICTURE_PIXELS, reach = max(width, 1.0);

    bool at_first = (gl_VertexID & 1) == 0;
    aside = float(gl_VertexID >> 1) * 2.0 - 1.0;
    light = (at_first ? first_colour : last_colour) * (gain * width / reach);
    vec2 offset = normalize(vec2(-run.y, run.x)) * (aside * reach * 2.0) / viewport;
    bool drawn = max(a.z + a.w, b.z + b.w) > 0.0 && run != vec2(0.0);
    gl_Position = vec4(drawn ? (at_first ? first : last) + vec3(offset, 0.0) : vec3(2.0), 1.0);
}
#else
in vec3 light;
in float aside;
out vec4 result;

void main()
{
    result = vec4(light * max(1.0 - abs(aside), 0.0), 0.0);
}
#endif
