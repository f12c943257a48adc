/* Points and sprites: one instance for each, read as the library wrote it. */
uniform sampler2DArray shapes;

VARYING vec3 tile;
VARYING float depth;
flat VARYING vec3 light;
flat VARYING float softness; /* 0 if the skin hides it or not as a whole. */

#ifdef VERTEX
layout(location = 0) in vec4 centre_and_size;
layout(location = 1) in vec3 colour;
layout(location = 2) in uint shape;
layout(location = 3) in vec3 across; /* A point leaves these two at zero. */
layout(location = 4) in vec3 along;

const float NARROWEST_PIXELS = 3.0, WIDEST_WHOLE_PIXELS = 32.0;
const float SOFTNESS_IN_SIZES = 0.25;
const uint HAZE = 0u;

void main()
{
    vec3 seen = seen_from_eye(centre_and_size.xyz);
    float size = centre_and_size.w;
    float pixels = size * focal_pixels / max(seen.z, nearest());
    float shrunk = min(pixels / NARROWEST_PIXELS, 1.0);
    bool tilted = across != vec3(0.0) && shrunk == 1.0;
    bool whole = !tilted && (pixels <= WIDEST_WHOLE_PIXELS || shape == HAZE);

    light = colour * shrunk * shrunk;
    softness = whole ? 0.0 : max(SOFTNESS_IN_RADII * radius, SOFTNESS_IN_SIZES * size);
    if (whole) light *= clarity(pixel_of(seen), seen.z, SOFTNESS_IN_RADII * radius);

    vec2 offset = corner() * size / (2.0 * shrunk);
    if (tilted)
        seen = seen_from_eye(centre_and_size.xyz + across * offset.x + along * offset.y);
    else
        seen.xy += offset;
    tile = vec3(corner() * 0.5 + 0.5, shape);
    depth = seen.z;
    gl_Position = light == vec3(0.0) ? OUT_OF_SIGHT : clip_of(seen);
}
#else
void main()
{
    float share = texture(shapes, tile).r;
    if (softness > 0.0) share *= clarity(gl_FragCoord.xy, depth, softness);
    result = vec4(light * share, 0.0);
}
#endif
