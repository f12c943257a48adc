/* Letters drawn from lines and arcs, so that they need no font file. */
#include "lettering.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* The two bytes of its UTF-8. */
enum { MIDDLE_DOT_LEAD = 0xC2, MIDDLE_DOT = 0xB7 };

/* A glyph stands on y = 0 and reaches y = CAPITAL. Its path is made of "M x y" to move, "L x y"
 * to draw a line, and "A x y rx ry from to" to draw along an ellipse, with angles in degrees.
 * An arc joins on to the path before it, and "|" lifts the pen. */
static const struct {
    float width;
    const char *path;
} GLYPHS[UINT8_MAX + 1] = {
    ['A'] = {9, "M0 0 L4.5 10 L9 0 M1.5 3.2 L7.5 3.2"},
    ['B'] = {6.4F, "M0 0 L0 10 A3.3 7.65 2.5 2.35 90 -90 L0 5.3 A3.6 2.65 2.8 2.65 90 -90 L0 0"},
    ['C'] = {8.2F, "A4.8 5 4.8 5.1 45 315"},
    ['D'] = {7.8F, "M0 0 L0 10 A3 5 4.8 5 90 -90 L0 0"},
    ['E'] = {6, "M6 10 L0 10 L0 0 L6 0 M0 5.2 L5.4 5.2"},
    ['F'] = {5.6F, "M5.8 10 L0 10 L0 0 M0 5.2 L5.2 5.2"},
    ['G'] = {9.2F, "A4.7 5 4.7 5.1 45 355 L5.4 4.6"},
    ['H'] = {7.4F, "M0 0 L0 10 M7.4 0 L7.4 10 M0 5.2 L7.4 5.2"},
    ['I'] = {0, "M0 0 L0 10"},
    ['J'] = {5, "M5 10 A2.5 2.6 2.5 2.7 0 -170"},
    ['K'] = {6.8F, "M0 0 L0 10 M6.6 10 L0 3.6 M2.4 5.8 L7 0"},
    ['L'] = {5.4F, "M0 10 L0 0 L5.8 0"},
    ['M'] = {9.6F, "M0 0 L0 10 L4.8 1.6 L9.6 10 L9.6 0"},
    ['N'] = {7.6F, "M0 0 L0 10 L7.6 0 L7.6 10"},
    ['O'] = {9.6F, "A4.8 5 4.8 5.1 0 360"},
    ['P'] = {6.2F, "M0 0 L0 10 A3.4 7.1 2.9 2.9 90 -90 L0 4.2"},
    ['Q'] = {9.6F, "A4.8 5 4.8 5.1 0 360 M6 2.8 L9.6 -0.6"},
    ['R'] = {6.6F, "M0 0 L0 10 A3.4 7.25 2.8 2.75 90 -90 L0 4.5 M3.2 4.5 L6.6 0"},
    ['S'] = {6.4F, "A3.2 7.6 3 2.5 30 255 A3.2 2.5 3.2 2.6 75 -155"},
    ['T'] = {7.4F, "M0 10 L7.4 10 M3.7 10 L3.7 0"},
    ['U'] = {7.4F, "M0 10 A3.7 3.6 3.7 3.7 180 360 L7.4 10"},
    ['V'] = {8.4F, "M0 10 L4.2 0 L8.4 10"},
    ['W'] = {12.4F, "M0 10 L3 0 L6.2 9.6 L9.4 0 L12.4 10"},
    ['X'] = {7.6F, "M0 0 L7.4 10 M0.2 10 L7.6 0"},
    ['Y'] = {7.8F, "M0 10 L3.9 4.4 L7.8 10 M3.9 4.4 L3.9 0"},
    ['Z'] = {7, "M0.2 10 L7 10 L0 0 L7 0"},
    ['a'] = {5.2F, "A2.7 4.9 2.5 2.3 150 0 L5.2 0 M5.2 4.1 A2.3 1.95 2.3 2.05 90 300 L5.2 1.6"},
    ['b'] = {5.8F, "M0 10.4 L0 0 | A2.9 3.55 2.9 3.65 0 360"},
    ['c'] = {5, "A3.1 3.55 3.1 3.65 50 310"},
    ['d'] = {5.8F, "M5.8 10.4 L5.8 0 | A2.9 3.55 2.9 3.65 0 360"},
    ['e'] = {5.8F, "M0 3.7 A2.95 3.55 2.95 3.65 2 318"},
    ['f'] = {3.6F, "M1.3 0 A3.3 8.4 2 2 180 70 M-0.2 7.1 L3.7 7.1"},
    ['g'] = {5.8F, "M5.8 7.1 A3 -0.3 2.8 2.5 0 -140 | A2.9 3.8 2.9 3.4 0 360"},
    ['h'] = {5.4F, "M0 10.4 L0 0 | A2.7 4.5 2.7 2.7 180 0 L5.4 0"},
    ['i'] = {0, "M0 0 L0 7.1 | A0 10 0.15 0.15 0 360"},
    ['j'] = {0.6F, "M0.6 7.1 A-1 -1.2 1.6 1.6 0 -90 | A0.6 10 0.15 0.15 0 360"},
    ['k'] = {5, "M0 10.4 L0 0 M4.8 7.1 L0 2.8 M1.6 4.2 L5.2 0"},
    ['l'] = {0, "M0 0 L0 10.4"},
    ['m'] = {9.2F, "M0 7.1 L0 0 | A2.3 4.8 2.3 2.4 180 0 L4.6 0 | A6.9 4.8 2.3 2.4 180 0 L9.2 0"},
    ['n'] = {5.4F, "M0 7.1 L0 0 | A2.7 4.5 2.7 2.7 180 0 L5.4 0"},
    ['o'] = {6.2F, "A3.1 3.55 3.1 3.65 0 360"},
    ['p'] = {5.8F, "M0 7.1 L0 -2.8 | A2.9 3.55 2.9 3.65 0 360"},
    ['q'] = {5.8F, "M5.8 7.1 L5.8 -2.8 | A2.9 3.55 2.9 3.65 0 360"},
    ['r'] = {3.2F, "M0 7.1 L0 0 | A3 4.2 3 3 180 78"},
    ['s'] = {4.8F, "A2.4 5.4 2.3 1.8 30 255 A2.4 1.75 2.4 1.85 75 -155"},
    ['t'] = {3.6F, "M1.2 9.4 A2.9 1.7 1.7 1.7 180 295 M-0.3 7.1 L3.6 7.1"},
    ['u'] = {5.4F, "M0 7.1 A2.7 2.6 2.7 2.7 180 360 M5.4 7.1 L5.4 0"},
    ['v'] = {5.6F, "M0 7.1 L2.8 0 L5.6 7.1"},
    ['w'] = {9, "M0 7.1 L2.2 0 L4.5 6.8 L6.8 0 L9 7.1"},
    ['x'] = {5.4F, "M0 0 L5.2 7.1 M0.2 7.1 L5.4 0"},
    ['y'] = {5.6F, "M0 7.1 L2.9 0 M5.6 7.1 L1.9 -2.6 L0.6 -2.8"},
    ['z'] = {5, "M0.2 7.1 L5 7.1 L0 0 L5 0"},
    ['0'] = {6.4F, "A3.2 5 3.2 5.1 0 360"},
    ['1'] = {3.2F, "M0 8 L2.8 10 L2.8 0"},
    ['2'] = {6, "A3 7.2 2.8 2.9 165 -35 L0 0 L6 0"},
    ['3'] = {6, "A2.9 7.7 2.6 2.4 155 -90 A2.9 2.6 3.1 2.7 90 -155"},
    ['4'] = {7, "M5.2 0 L5.2 10 L0 2.8 L7 2.8"},
    ['5'] = {6, "M5.4 10 L1.2 10 A2.8 3.1 3.2 3.2 130 -145"},
    ['6'] = {6.2F, "M4.2 10 A3.1 3 3.1 3.1 150 510"},
    ['7'] = {6, "M0 10 L6.2 10 L1.8 0"},
    ['8'] = {6.2F, "A3.1 7.75 2.6 2.35 0 360 | A3.1 2.65 3.1 2.75 0 360"},
    ['9'] = {6.2F, "M2 0 A3.1 7 3.1 3.1 -30 330"},
    ['.'] = {0, "A0 0.2 0.2 0.2 0 360"},
    [','] = {0, "M0.4 0.6 L-0.5 -1.6"},
    [':'] = {0, "A0 0.2 0.2 0.2 0 360 | A0 6.4 0.2 0.2 0 360"},
    ['-'] = {3.6F, "M0 4.4 L3.6 4.4"},
    ['+'] = {5.6F, "M0 4.6 L5.6 4.6 M2.8 1.8 L2.8 7.4"},
    ['%'] = {9.6F, "A1.9 7.9 1.9 2.1 0 360 | A7.7 2.1 1.9 2.1 0 360 M1.6 0 L8 10"},
    ['/'] = {3.6F, "M0 -1 L3.6 10.4"},
    ['\''] = {0, "M0 10.4 L0 7.6"},
    ['('] = {2, "A5 4.2 5 8 128 232"},
    [')'] = {2, "A-3 4.2 5 8 52 -52"},
    [MIDDLE_DOT] = {0, "A0 4.2 0.3 0.3 0 360"},
};

static const float CAPITAL = 10, SPACE = 3, TRACKING = 3.6F, HALF_STROKE = 0.6F, OVERHANG = 3;
static const float RUNNING_TRACKING = 2.5F;
static const float THINNEST_HALF_STROKE_PIXELS = 0.6F;
enum { ARC_STEPS = 20, MOST_CORNERS = 64 };

typedef struct corner {
    float x, y;
    bool joined; /* A line runs to it from the corner before. */
} corner;

typedef struct outline {
    corner corners[MOST_CORNERS];
    int count;
} outline;

static char capital_of(char c)
{
    return (char)toupper((unsigned char)c);
}

static float glyph_width(char c)
{
    return GLYPHS[(uint8_t)c].path ? GLYPHS[(uint8_t)c].width : SPACE;
}

static void add_arc(outline *outline, const float arc[6], bool joined)
{
    for (int i = 0; i <= ARC_STEPS; i++) {
        const float angle = (arc[4] + (arc[5] - arc[4]) * (float)i / ARC_STEPS) * (float)M_PI / 180;
        outline->corners[outline->count++] =
            (corner){arc[0] + arc[2] * cosf(angle), arc[1] + arc[3] * sinf(angle), joined || i > 0};
    }
}

static outline outline_of(const char *path)
{
    outline result = {.count = 0};
    for (bool pen_down = false; path && *path;) {
        const char command = *path++;
        if (command == '|') pen_down = false;
        if (!isalpha(command)) continue;

        float values[6] = {0};
        for (int i = 0; i < (command == 'A' ? 6 : 2); i++) {
            char *end = NULL;
            values[i] = strtof(path, &end);
            path = end;
        }
        if (command == 'A')
            add_arc(&result, values, pen_down);
        else
            result.corners[result.count++] = (corner){values[0], values[1], command == 'L'};
        pen_down = true;
    }
    return result;
}

static float distance_to(const outline *outline, float x, float y)
{
    float nearest = INFINITY;
    for (int i = 1; i < outline->count; i++) {
        const corner a = outline->corners[i - 1], b = outline->corners[i];
        if (!b.joined) continue;
        const float dx = b.x - a.x, dy = b.y - a.y, px = x - a.x, py = y - a.y;
        const float along = fminf(fmaxf((px * dx + py * dy) / (dx * dx + dy * dy), 0), 1);
        nearest = fminf(nearest, hypotf(px - along * dx, py - along * dy));
    }
    return nearest;
}

static void draw_glyph(const picture *picture, float left, float baseline, const pen *pen, char c)
{
    const outline outline = outline_of(GLYPHS[(uint8_t)c].path);
    const float unit = pen->height / CAPITAL, margin = OVERHANG * unit + 1;
    const float half_stroke = fmaxf(HALF_STROKE * unit, THINNEST_HALF_STROKE_PIXELS);
    const int x_end = (int)fminf(left + glyph_width(c) * unit + margin, (float)picture->width);
    const int y_end = (int)fminf(baseline + margin, (float)picture->height);

    for (int y = (int)fmaxf(baseline - pen->height - margin, 0); y < y_end; y++)
        for (int x = (int)fmaxf(left - margin, 0); x < x_end; x++) {
            const float pixels = unit * distance_to(&outline, ((float)x + 0.5F - left) / unit,
                                                    (baseline - (float)y - 0.5F) / unit);
            const float cover = fminf(fmaxf(half_stroke + 0.5F - pixels, 0), 1);
            uint8_t *pixel = picture_at(picture, (uint32_t)x, (uint32_t)y);
            for (int k = 0; k < RGB; k++)
                pixel[k] =
                    (uint8_t)lrintf((float)pixel[k] + cover * (float)(pen->ink[k] - pixel[k]));
        }
}

void letter_one(const picture *picture, float x, float y, pen pen, char c)
{
    draw_glyph(picture, x - glyph_width(c) * pen.height / (2 * CAPITAL), y, &pen, c);
}

float letter_advance(char c)
{
    if ((uint8_t)c == MIDDLE_DOT_LEAD) return 0;
    return (glyph_width(c) + (c == ' ' ? 1 : RUNNING_TRACKING)) / CAPITAL;
}

void letter(const picture *picture, float x, float y, pen pen, const char *text)
{
    float length = -TRACKING;
    for (const char *c = text; *c; c++) length += glyph_width(capital_of(*c)) + TRACKING;
    if (length * pen.height > pen.widest * CAPITAL) pen.height = pen.widest * CAPITAL / length;

    const float unit = pen.height / CAPITAL;
    float left = x - length * unit / 2;
    for (const char *c = text; *c; c++) {
        draw_glyph(picture, left, y, &pen, capital_of(*c));
        left += (glyph_width(capital_of(*c)) + TRACKING) * unit;
    }
}
