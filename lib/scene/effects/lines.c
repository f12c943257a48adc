/* Closed curves on and round the skin, cut into segments. */
#include "scene/effects/lines.h"

#include "core/math/exact.h"
#include "scene/math/rgb.h"

static const linear_rgb LATTICE = {0.10, 0.22, 0.34}, SHELL = {0.006, 0.010, 0.022};
static const linear_rgb HARMONIC_TONES[HARMONICS] = {
    {0.02, 0.035, 0.09}, {0.015, 0.07, 0.06}, {0.09, 0.045, 0.012}, {0.06, 0.02, 0.08}};

typedef struct line_sink {
    const frustum *frustum;
    bpt_line_vertex *vertices;
    uint32_t count, capacity;
    bpt_line_vertex last;
} line_sink;

/* Moves to a curve's `step`-th corner, drawing a segment unless it is the first. */
static void line_to(line_sink *sink, uint32_t step, vec3 at, linear_rgb colour)
{
    bpt_line_vertex next;
    vec3_store(frustum_relative(sink->frustum, at), &next.x, &next.y, &next.z);
    rgb_store(colour, &next.red, &next.green, &next.blue);
    if (step > 0) sink->count += 2;
    if (step > 0 && sink->count <= sink->capacity) {
        sink->vertices[sink->count - 2] = sink->last;
        sink->vertices[sink->count - 1] = next;
    }
    sink->last = next;
}

static vec3 lattice_position(const placement *placement, lattice_turn turn, double ring,
                             double tube)
{
    return placement_position(placement, ring + turn.phase + turn.twist * exact_sin(tube), tube,
                              placement->lift);
}

static void draw_lattice(line_sink *sink, const skin *skin, const placement *placement,
                         lattice_turn turn, linear_rgb colour)
{
    for (uint32_t line = 0; line < FIELD_LINES; line++)
        for (uint32_t step = 0; step <= LINE_SEGMENTS; step++)
            line_to(sink, step,
                    lattice_position(placement, turn, (double)line / FIELD_LINES,
                                     (double)step / LINE_SEGMENTS),
                    colour);
    for (uint32_t ring = 0; ring < FIELD_RINGS; ring++) {
        const double tube = skin_tube_of(skin, (double)ring / FIELD_RINGS);
        for (uint32_t step = 0; step <= RING_SEGMENTS; step++)
            line_to(sink, step,
                    lattice_position(placement, turn, (double)step / RING_SEGMENTS, tube), colour);
    }
}

/* A ring for each nova so far. The n-th carries a standing wave of light with n crests. */
static void draw_harmonics(line_sink *sink, const moment *moment)
{
    const timeline line = moment->capture->timeline;
    const double onset[HARMONICS] = {-BPT_TICKS_PER_FLIP, DATA_NOVA_TICK, PHYSICAL_NOVA_TICK,
                                     timeline_milestone(line, BPT_MILESTONE_SPACETIME)};
    for (uint32_t harmonic = 0; harmonic < HARMONICS; harmonic++) {
        const double light = progress(moment->tick, onset[harmonic], BPT_TICKS_PER_FLIP) *
                             (1 - moment->fade) * moment->skin_light;
        const double order = harmonic + 1;
        const double radius = BPT_OUTER_RADIUS * moment->placement.scale *
                              (1 + (HARMONIC_REACH - 1) * (order + 1) / (HARMONICS + 1));
        for (uint32_t step = 0; step <= RING_SEGMENTS && light > 0; step++) {
            const double ring = (double)step / RING_SEGMENTS;
            const double wave = 0.6 + 0.4 * exact_cos(order * ring - moment->view.seconds / 8);
            line_to(sink, step, (vec3){radius * exact_sin(ring), 0, radius * exact_cos(ring)},
                    rgb_scaled(HARMONIC_TONES[harmonic], light * wave));
        }
    }
}

uint32_t draw_lines(const moment *moment, bpt_line_vertex *vertices, uint32_t capacity)
{
    line_sink sink = {.frustum = &moment->frustum, .vertices = vertices, .capacity = capacity};
    const skin *skin = &moment->capture->skin;
    const double lattice_light = moment->opened * (1 - ease_out(moment->bang)) * (1 - moment->fade);
    if (lattice_light > 0)
        draw_lattice(&sink, skin, &moment->placement, moment->lattice,
                     rgb_scaled(LATTICE, lattice_light));

    /* Space shows before a skin covers it, round the small universe, and when all else is gone. */
    const double round_it = 1 - progress(moment->placement.scale, 0.3, 0.4);
    const double shell_light =
        max_f64(max_f64(1 - moment->opened, round_it), moment->fade) * moment->skin_light;
    const placement space = placement_of(skin, 1);
    if (shell_light > 0)
        draw_lattice(&sink, skin, &space, (lattice_turn){0}, rgb_scaled(SHELL, shell_light));

    draw_harmonics(&sink, moment);
    return sink.count;
}
