/* What every shader starts with. A host puts its #version line before this, then defines VERTEX
 * for the vertex stage. The same text serves OpenGL 3.3 and WebGL 2. */
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
out vec4 result;
#endif

/* Pixels count from the bottom left. */
layout(std140) uniform Frame {
    vec3 eye;
    float focal_pixels;
    vec3 right;
    float radius;
    vec3 up;
    float exposure;
    vec3 forward;
    float skin_scale;
    vec3 skin_rim;
    float skin_gain;
    vec2 picture_pixels;
    vec2 centre_pixel;
    float skin_opacity;
};

uniform sampler2D skin_depths;

const float NEAREST_IN_RADII = 0.05;
/* The depth over which light goes behind the skin, so that nothing pops out of sight. */
const float SOFTNESS_IN_RADII = 0.01;

float nearest() { return NEAREST_IN_RADII * radius; }

/* A place in the camera's own axes: right, up and depth. */
vec3 seen_from_eye(vec3 place) { return (place - eye) * mat3(right, up, forward); }

vec2 pixel_of(vec3 seen) { return centre_pixel + seen.xy * focal_pixels / seen.z; }

/* There is no far plane. */
vec4 clip_of(vec3 seen)
{
    vec2 across = (centre_pixel * seen.z + seen.xy * focal_pixels) * 2.0 / picture_pixels - seen.z;
    return vec4(across, seen.z - 2.0 * nearest(), seen.z);
}

/* The share of a light at `depth` that gets past the skin. */
float clarity(vec2 pixel, float depth, float softness)
{
    ivec2 texel = ivec2(clamp(pixel, vec2(0.0), picture_pixels - 1.0));
    float skin = nearest() / max(1.0 - texelFetch(skin_depths, texel, 0).r, 1e-6);
    return 1.0 - skin_opacity * clamp((depth - skin) / softness, 0.0, 1.0);
}

vec3 srgb(vec3 light)
{
    vec3 curved = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

vec3 linear(vec3 encoded)
{
    vec3 curved = pow((encoded + 0.055) / 1.055, vec3(2.4));
    return mix(curved, encoded / 12.92, lessThan(encoded, vec3(0.04045)));
}

#ifdef VERTEX
/* A square from -1 to 1, as a strip of four vertices. */
vec2 corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }

const vec4 OUT_OF_SIGHT = vec4(0.0, 0.0, 2.0, 1.0);
#endif
