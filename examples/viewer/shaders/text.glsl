/* The viewer's lettering and the panels behind it: one instance for each rectangle. */
uniform sampler2D source; /* The glyphs, at the size at which they are drawn. */

VARYING vec2 texel;
flat VARYING vec4 ink;

#ifdef VERTEX
layout(location = 0) in vec4 box;   /* Left, top, width and height, from the top left. */
layout(location = 1) in vec4 glyph; /* Likewise, among the glyphs. */
layout(location = 2) in vec4 colour;

void main()
{
    vec2 share = corner() * 0.5 + 0.5;
    vec2 place = (box.xy + box.zw * share) / picture_pixels;
    texel = glyph.xy + glyph.zw * share;
    ink = colour;
    gl_Position = vec4(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0);
}
#else
void main()
{
    result = vec4(ink.rgb, ink.a * texture(source, texel / vec2(textureSize(source, 0))).r);
}
#endif
