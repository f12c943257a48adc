/* Points and sprites. It needs no other file.
 *
 * Begin with "#version 330 core" or "#version 300 es". Define VERTEX for the vertex stage, and
 * SPRITES to read bpt_sprite in place of bpt_point. Draw one instance for each record, as a strip
 * of vertices 0 to 3, with blending ONE, ONE, no culling, and depth tested but not written. */
#ifdef GL_ES
precision highp float;
precision highp int;
#endif

#ifdef VERTEX
uniform mat4 modelViewMatrix; /* From the frame's positions to the eye's space. */
uniform mat4 projectionMatrix;
uniform vec2 viewport; /* In pixels. */
uniform float gain;    /* 1, or 1 - skin_opacity for the pass behind the skin. */

layout(location = 0) in vec4 centre; /* With the size in w. */
layout(location = 1) in vec3 colour;
layout(location = 2) in uint shape;
#ifdef SPRITES
layout(location = 3) in vec3 across;
layout(location = 4) in vec3 along;
#else
const vec3 across = vec3(0.0), along = vec3(0.0);
#endif

out vec3 tile;
flat out vec3 light;

/* A narrower square is drawn at this width and dimmed, or it would twinkle. */
const float NARROWEST_PIXELS = 3.0;
/* A square is depth-tested this share of its side nearer than it is, so that the skin just under
 * it does not cut it. */
const float SOFT_LEAD = 0.5, DETAILED_LEAD = 0.125;
const uint LAST_SOFT_SHAPE = 1u; /* Haze and stars. */
/* Nothing is clipped for being far away. */
const float FARTHEST = 0.999999;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
    tile = vec3(corner + 0.5, shape);

    vec4 seen = modelViewMatrix * vec4(centre.xyz, 1.0);
    vec4 clip = projectionMatrix * seen;
    float range = abs(clip.w);
    float size = centre.w * length(modelViewMatrix[0].xyz);
    float pixels = size * projectionMatrix[1][1] * viewport.y / (2.0 * range);
    float shrunk = min(pixels / NARROWEST_PIXELS, 1.0);
    light = colour * (gain * shrunk * shrunk);

    if (across != vec3(0.0) && shrunk == 1.0) {
        seen.xyz += mat3(modelViewMatrix) * (across * corner.x + along * corner.y) * centre.w;
        clip = projectionMatrix * seen;
    } else {
        vec2 offset = vec2(corner.x, -corner.y) * max(pixels, NARROWEST_PIXELS);
        clip.xy += offset * (2.0 * clip.w) / viewport;
    }

    seen.z += size * (shape <= LAST_SOFT_SHAPE ? SOFT_LEAD : DETAILED_LEAD);
    vec4 nearer = projectionMatrix * seen;
    if (clip.z > -clip.w)
        clip.z = clip.w * (nearer.z > -nearer.w ? min(nearer.z / nearer.w, FARTHEST) : -FARTHEST);
    /* Close up, w can be too small for a rasteriser. */
    gl_Position = clip / (range + size);
}
#else
/* bpt_shape_atlas(), with mipmaps and clamped edges. */
uniform highp sampler2DArray shapes;

in vec3 tile;
flat in vec3 light;
out vec4 result;

void main()
{
    result = vec4(light * texture(shapes, tile).r, 0.0);
}
#endif
