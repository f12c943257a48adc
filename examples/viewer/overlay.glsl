/* The viewer's lettering, panels and rings: one instance for each rounded box. */
#ifdef VERTEX
uniform vec2 viewport;

layout(location = 0) in vec4 box;   /* Left, top, width and height, in pixels from the top left. */
layout(location = 1) in vec4 glyph; /* Two corners in the atlas; all zero for a plain box. */
layout(location = 2) in vec4 colour;
layout(location = 3) in vec2 edge; /* The corners' radius, and the outline's width: 0 fills it. */

out vec2 place, from_middle;
flat out vec4 ink, shape;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 screen = (box.xy + box.zw * corner) / viewport;
    place = mix(glyph.xy, glyph.zw, corner);
    from_middle = (corner - 0.5) * box.zw;
    ink = colour;
    shape = glyph == vec4(0.0) ? vec4(box.zw / 2.0, edge) : vec4(0.0);
    gl_Position = vec4(screen.x * 2.0 - 1.0, 1.0 - screen.y * 2.0, 0.0, 1.0);
}
#else
uniform sampler2D source;

in vec2 place, from_middle;
flat in vec4 ink, shape;
out vec4 result;

void main()
{
    vec2 beyond = abs(from_middle) - shape.xy + shape.z;
    float depth = shape.z - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    if (shape.w > 0.0) depth = min(depth - 0.5, shape.w + 0.5 - depth);
    float letter = texture(source, place).r;
    result = vec4(ink.rgb, ink.a * (shape.x > 0.0 ? clamp(depth + 0.5, 0.0, 1.0) : letter));
}
#endif
