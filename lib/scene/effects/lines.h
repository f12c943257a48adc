/* A frame's lines: the lattice, the empty shell of space, and the harmonic rings. */
#ifndef BPT_SCENE_EFFECTS_LINES_H
#define BPT_SCENE_EFFECTS_LINES_H

#include "nova/field.h"
#include "scene/moment.h"

enum {
    LINE_SEGMENTS = 48, /* Round the tube. */
    RING_SEGMENTS = 96,
    HARMONICS = 4,
    LATTICE_SEGMENTS = FIELD_LINES * LINE_SEGMENTS + FIELD_RINGS * RING_SEGMENTS,
    /* The shell is a second lattice. */
    MAX_LINE_VERTICES = 2 * (2 * LATTICE_SEGMENTS + HARMONICS * RING_SEGMENTS)
};

/* Returns how many vertices there are, and writes the pairs that fit. */
uint32_t draw_lines(const moment *moment, bpt_line_vertex *vertices, uint32_t capacity);

#endif
