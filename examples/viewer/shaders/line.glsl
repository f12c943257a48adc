/* Lines: one instance for each pair of vertices, drawn as a strip with soft edges. */
VARYING vec3 light;
VARYING float aside; /* From -1 at one edge to 1 at the other. */
VARYING float depth;

#ifdef VERTEX
layout(location = 0) in vec3 first_place;
layout(location = 1) in vec3 first_colour;
layout(location = 2) in vec3 last_place;
layout(location = 3) in vec3 last_colour;

/* A line is one pixel wide in a picture of this height. */
const float LINE_PICTURE_PIXELS = 1000.0;

void main()
{
    vec3 first = seen_from_eye(first_place), last = seen_from_eye(last_place);
    vec2 run = pixel_of(last) - pixel_of(first);
    float width = picture_pixels.y / LINE_PICTURE_PIXELS, reach = max(width, 1.0);

    bool at_first = corner().x < 0.0;
    vec3 seen = at_first ? first : last;
    aside = corner().y;
    depth = seen.z;
    light = (at_first ? first_colour : last_colour) * width / reach;
    vec2 pixel = pixel_of(seen) + normalize(vec2(-run.y, run.x)) * aside * reach;
    bool drawn = min(first.z, last.z) > nearest() && run != vec2(0.0);
    gl_Position = drawn ? vec4(pixel * 2.0 / picture_pixels - 1.0, 0.0, 1.0) : OUT_OF_SIGHT;
}
#else
void main()
{
    float share = (1.0 - abs(aside)) * clarity(gl_FragCoord.xy, depth, SOFTNESS_IN_RADII * radius);
    result = vec4(light * share, 0.0);
}
#endif
