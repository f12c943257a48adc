// The library's shaders as text, for a host that draws with WebGL 2 itself.
import lines from "../render/shaders/lines.glsl";
import skin from "../render/shaders/skin.glsl";
import splats from "../render/shaders/splats.glsl";
import tonemap from "../render/shaders/tonemap.glsl";

/** Each stands alone, and its first comment says how to draw with it. */
export const shaders = { lines, skin, splats, tonemap };
